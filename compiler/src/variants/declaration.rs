//! The syntax tree of an `npc` declaration, before its variants' edits are applied.

use proc_macro2::{Ident, TokenStream};
use syn::{Path, Type, Visibility};

use super::formula::{Choice, Formula, Name, Value};
use super::mapping::Mapping;
use crate::syntax::{attributes::Attributes, context::ContextType, limits::Limits, lists::List};

pub struct Declaration {
    pub header: Header,
    pub params: Vec<Param>,
    pub requirements: Vec<Requirement>,
    pub layers: Vec<Layer>,
    pub variants: Choice<Variant>,
    /// The words of items that failed to parse. Such an item may have declared one, so none is reported as unknown.
    pub skipped_words: Vec<Ident>,
    pub has_errors: bool,
}

/// What the parser collects for editor support and error reporting, even from an NPC with errors.
#[derive(Default)]
pub struct Recovery {
    pub errors: Vec<syn::Error>,
    /// Every formula that parsed, with a placeholder such as `unknown` for each draw and duration.
    pub formulas: Vec<TokenStream>,
    /// The identifiers in `formulas` that could be parameters.
    pub variables: Vec<Ident>,
    /// Each identifier that an editor should resolve to its declaration, and how it is used.
    pub uses: Vec<(Use, Ident)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// A parameter's name after `set`.
    Setting,
    /// An identifier in a formula, which may be a parameter.
    Variable,
    Slot,
    /// The name of a layer or a mapping, where it is declared.
    Declaration,
    /// The name of a layer or a mapping, after `to` or `via`.
    Reference,
}

pub struct Header {
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub name: Ident,
    pub context: ContextType,
    pub events: Option<Type>,
    /// The events that the game gives the NPC.
    pub inputs: Vec<Ident>,
    /// The events that the game receives from the NPC.
    pub outputs: Vec<Ident>,
    pub mappings: Vec<Mapping>,
    pub limits: Limits,
    /// Whether the NPC has a `given { .. }` block. Its values are stored among the parameters.
    pub has_given: bool,
    /// The slot after `ends with`.
    pub ends_with: Option<Ident>,
    /// The declaration's tokens, from its visibility to its closing brace, for hot reloading.
    pub tokens: TokenStream,
}

/// The name of a parameter, a slot or a variant, with its attributes.
pub struct Heading {
    pub ident: Ident,
    pub name: Name,
    pub docs: TokenStream,
    /// False after `#[reflect(ignore)]`.
    pub is_reflected: bool,
}

pub struct Param {
    pub heading: Heading,
    pub ty: Type,
    pub value: Value,
}

/// `require CONDITION;`
pub struct Requirement {
    pub condition: Formula,
    pub text: String,
}

/// `layer NAME { .. }`, or `components { .. }` without a name.
pub struct Layer {
    pub name: Option<Ident>,
    pub slots: Vec<Slot>,
}

pub struct Slot {
    pub heading: Heading,
    /// `None` for `none`.
    pub filling: Option<Filling>,
    pub later: Later,
}

/// `later Patch | none`: what a slot may come to hold in a running game.
#[derive(Default)]
pub struct Later {
    pub components: Vec<Component>,
    pub may_be_empty: bool,
}

/// What goes into a slot: `CANDIDATES if CONDITION`.
pub struct Filling {
    pub candidates: Candidates,
    pub condition: Option<Formula>,
}

pub enum Candidates {
    One(Component),
    OneOf(Choice<Component>),
}

/// `Walk(to: well) { speed }`
pub struct Component {
    /// The component's name among a slot's alternatives: its label, or else its type's name.
    pub name: Ident,
    pub ty: Path,
    pub fields: Vec<Field>,
    /// The name of the event mapping after `via`.
    pub via: Option<Ident>,
}

pub struct Field {
    pub ident: Ident,
    pub name: Name,
    pub value: Value,
    /// Whether the field is written in parentheses, and so is an argument for one of the chart's parameters.
    pub is_argument: bool,
}

pub struct Variant {
    pub heading: Heading,
    pub count: Option<Count>,
    pub edits: Vec<Edit>,
}

/// `#[count(LOW..=HIGH)]`, or `#[count(LOW)]` without `high`.
pub struct Count {
    pub low: Formula,
    pub high: Option<Formula>,
    pub inclusive: bool,
}

pub enum Edit {
    Set { param: Ident, value: Value },
    Require(Requirement),
    Add { slot: Slot, layer: Option<Ident> },
    Remove { slot: Ident },
    Replace { slot: Ident, filling: Filling },
}

impl Component {
    pub fn has_arguments(&self) -> bool {
        self.fields.iter().any(|field| field.is_argument)
    }
}

impl Filling {
    pub fn components(&self) -> Vec<&Component> {
        match &self.candidates {
            Candidates::One(component) => vec![component],
            Candidates::OneOf(choice) => choice.alternatives.mapped(&|each| &each.outcome),
        }
    }
}
