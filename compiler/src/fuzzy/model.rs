//! One `rules` item, with every name in its rules resolved to an index.

use proc_macro2::{Ident, Span, TokenStream};
use syn::Visibility;

use crate::syntax::attributes::Attributes;

pub struct RuleSet {
    pub heading: Heading,
    pub visibility: Visibility,
    pub fields: Vec<Field>,
    pub inputs: Vec<Variable>,
    pub outputs: Vec<Variable>,
    /// The results that have only a degree of truth, and no fuzzy sets.
    pub conclusions: Vec<Heading>,
    pub rules: Vec<Rule>,
}

pub struct Heading {
    pub attributes: Attributes,
    pub name: Ident,
}

pub struct Field {
    pub heading: Heading,
    pub ty: syn::Type,
    pub default: Option<TokenStream>,
}

pub struct Variable {
    pub heading: Heading,
    pub range: Option<Vec<Boundary>>,
    pub sets: Vec<Set>,
}

pub struct Set {
    pub heading: Heading,
    /// `None` after an error, so that rules can still name the set.
    pub shape: Option<Shape>,
    /// The tokens between the shape's parentheses, as written.
    pub arguments: TokenStream,
}

pub struct Shape {
    pub name: Ident,
    pub boundaries: Vec<Boundary>,
}

pub struct Boundary {
    pub value: TokenStream,
    pub span: Span,
}

pub struct Rule {
    pub condition: Condition,
    pub targets: Vec<Target>,
    /// The identifiers written for each of `targets`, for the editor's index.
    pub target_words: Vec<Vec<Ident>>,
}

pub enum Condition {
    Is {
        input: usize,
        set: usize,
        /// The identifiers of the input and the set in this rule, for the editor's index.
        words: [Ident; 2],
    },
    /// `not`, `very` or `somewhat`.
    Hedged(&'static str, Box<Condition>),
    /// `and` or `or`.
    Joined(&'static str, Vec<Condition>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Set { output: usize, set: usize },
    Conclusion(usize),
}
