//! A state, with its data and histories.

use proc_macro2::{Ident, Span, TokenStream};
use walkon_model::{Flow, Kind};

use super::code::Code;
use super::transition::{Target, Transition};
use crate::syntax::attributes::Attributes;
use crate::syntax::tokens::{list, plain};

#[derive(Clone)]
pub struct State {
    pub attributes: Attributes,
    pub may_be_unreachable: bool,
    /// The lints about tasks that it allows.
    pub allowed: Vec<&'static str>,
    pub kind: Kind,
    pub flow: Flow,
    /// Whether it is a `failure`, which is a final state.
    pub is_failure: bool,
    pub name: Ident,
    /// What `name()` and saves call it.
    pub label: String,
    /// Its arguments, then its claims, and then its `let`s.
    pub fields: Vec<Field>,
    /// The chart that is inside it, if it was written as `state Name = Chart`.
    pub sub_chart: Option<Base>,
    /// The values for that chart's parameters, or `None` if they could not be read.
    pub sub_chart_arguments: Option<Vec<TokenStream>>,
    /// Whether that is written `private Chart`.
    pub is_private: bool,
    /// Its `set name = value;` lines.
    pub settings: Vec<(Ident, TokenStream)>,
    pub initial: Vec<Target>,
    /// Runs after `entry`, if the state is entered by default.
    pub initial_action: Option<Code>,
    pub entry: Vec<Code>,
    pub exit: Vec<Code>,
    pub during: Vec<During>,
    pub advance: Vec<During>,
    pub histories: Vec<History>,
    /// The transitions, including the `requires`, `cooldown`, `commit` and `retry` clauses.
    pub transitions: Vec<Transition>,
    pub score: Option<Code>,
    pub margin: Option<Code>,
    /// Where its `restart;` is.
    pub restart: Option<Span>,
    pub children: Vec<State>,
}

impl State {
    pub fn new(kind: Kind, name: Ident) -> Self {
        Self {
            attributes: Attributes::default(),
            may_be_unreachable: false,
            allowed: Vec::new(),
            kind,
            flow: Flow::Free,
            is_failure: false,
            score: None,
            margin: None,
            restart: None,
            label: plain(&name),
            name,
            initial_action: None,
            fields: Vec::new(),
            sub_chart: None,
            sub_chart_arguments: Some(Vec::new()),
            is_private: false,
            settings: Vec::new(),
            initial: Vec::new(),
            entry: Vec::new(),
            exit: Vec::new(),
            during: Vec::new(),
            advance: Vec::new(),
            histories: Vec::new(),
            transitions: Vec::new(),
            children: Vec::new(),
        }
    }
}

#[derive(Clone)]
pub struct Field {
    pub attributes: Attributes,
    pub name: Ident,
    pub ty: TokenStream,
    pub value: FieldValue,
    /// False under `#[serde(skip)]`.
    pub is_saved: bool,
    pub is_reflected: bool,
}

impl Field {
    pub fn new(name: Ident, ty: TokenStream, value: FieldValue) -> Self {
        Self { attributes: Attributes::default(), name, ty, value, is_saved: true, is_reflected: true }
    }
}

#[derive(Clone)]
pub enum FieldValue {
    /// Given by the transition that enters the state.
    Argument,
    /// Given by whatever makes the chart.
    Parameter,
    /// The key of the `claim` with its name.
    Claim,
    Default,
    Expression(TokenStream),
}

/// A `during` or an `advance` block.
#[derive(Clone)]
pub struct During {
    /// The name that the block gives to its time.
    pub dt: Option<Ident>,
    pub code: Code,
}

#[derive(Clone)]
pub struct History {
    pub was: Vec<Ident>,
    pub name: Ident,
    pub deep: bool,
    /// Whether it is a `resume`, which is deep.
    pub resumes: bool,
    pub default: Vec<Target>,
    /// Runs when the default is taken.
    pub default_action: Option<Code>,
}

/// Another chart, or a rule, by its path.
#[derive(Clone)]
pub struct Base {
    pub ty: TokenStream,
    /// `ty` without its generic arguments.
    pub macro_path: TokenStream,
    pub span: Span,
}

impl Base {
    /// The last word of its path.
    pub fn name(&self) -> String {
        let last = list(self.macro_path.clone()).last().map(|word| word.to_string()).unwrap_or_default();
        last.trim_start_matches("r#").to_owned()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.ty.to_string() == other.ty.to_string()
    }
}
