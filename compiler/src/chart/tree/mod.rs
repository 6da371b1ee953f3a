//! A chart as it was written: nested states that refer to each other by name.

mod edit;
mod events;
mod item;

pub use edit::*;
pub use events::*;
pub use item::*;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Generics, Visibility};
use walkon_model::{EventNames, Limits};
pub use walkon_model::{Kind, Semantics, SignalKind};

use crate::syntax::attributes::Attributes;
use crate::syntax::context::ContextType;
use crate::syntax::cursor::Range;
use crate::syntax::tokens::plain;

#[derive(Clone)]
pub struct Chart {
    /// From its first attribute to its closing brace.
    pub range: Range,
    pub header: Header,
    /// The chart itself, as the state around all others. Its fields are the chart data.
    pub root: State,
    /// The chart that it is derived from.
    pub base: Option<Base>,
    pub stated: Stated,
    pub edits: Vec<Edit>,
    /// The charts and rules that it is built from, each once.
    pub bases: Vec<Base>,
    /// The structure of as many of them as have been asked for it.
    pub carried: Vec<TokenStream>,
    /// All of it, to compile again once the next base has answered.
    pub tokens: TokenStream,
    /// Its mistakes of syntax, which are reported once its bases have answered.
    pub errors: Vec<syn::Error>,
}

/// Which header lines a chart has. A derived chart inherits the others.
#[derive(Clone, Copy)]
pub struct Stated {
    pub semantics: bool,
    pub limits: bool,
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
        let last =
            self.macro_path.clone().into_iter().last().map(|word| word.to_string()).unwrap_or_default();
        last.trim_start_matches("r#").to_owned()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.ty.to_string() == other.ty.to_string()
    }
}

/// What belongs to the chart as a whole.
#[derive(Clone)]
pub struct Header {
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub name: Ident,
    pub generics: Generics,
    pub context: Option<Context>,
    pub events: Option<Events>,
    pub limits: Limits,
    pub semantics: Semantics,
    /// Whether a `#[cfg]` left out a transition, which may have been the way into some state.
    pub has_disabled_parts: bool,
    /// Whether it comes from an SCXML file. Such a chart keeps SCXML's rule that an eventless
    /// transition never rests, and may have transitions that are never taken.
    pub is_scxml: bool,
    /// Items to emit beside the chart.
    pub companions: TokenStream,
    /// The methods that were written in the chart, each with the error that also stands for its calls.
    pub refused_methods: Vec<(Ident, syn::Error)>,
}

impl Header {
    pub fn new(name: Ident) -> Self {
        Self {
            attributes: Attributes::default(),
            visibility: Visibility::Inherited,
            name,
            generics: Generics::default(),
            context: None,
            events: None,
            limits: Limits::default(),
            semantics: Semantics::Scxml,
            has_disabled_parts: false,
            is_scxml: false,
            companions: TokenStream::new(),
            refused_methods: Vec::new(),
        }
    }

    /// Takes the events of a chart that this one is built from.
    pub(crate) fn inherit_events(
        &mut self,
        ty: &TokenStream,
        inherited: Option<EventNames>,
        span: Span,
        walkon: &TokenStream,
    ) {
        let alias = self.event_alias(span);
        let path =
            alias.as_ref().map_or_else(|| quote!(#walkon::__private::Same::<#ty>), ToTokens::to_token_stream);
        self.events = Some(Events { ty: ty.clone(), path, alias, declaration: None, inherited });
    }

    /// `None` for a generic chart, whose alias would have to repeat just the parameters it uses.
    pub fn event_alias(&self, span: Span) -> Option<Ident> {
        self.generics.params.is_empty().then(|| format_ident!("__{}Event", plain(&self.name), span = span))
    }
}

#[derive(Clone)]
pub struct Context {
    pub name: Ident,
    pub ty: ContextType,
}

#[derive(Clone)]
pub struct State {
    pub attributes: Attributes,
    pub may_be_unreachable: bool,
    pub kind: Kind,
    pub name: Ident,
    /// What `name()` and saves call it.
    pub label: String,
    /// Its arguments, and then its `let`s.
    pub fields: Vec<Field>,
    /// The chart that is inside it, if it was written as `state Name = Chart`.
    pub sub_chart: Option<Base>,
    /// Its `set name = value;` lines.
    pub settings: Vec<(Ident, TokenStream)>,
    pub initial: Vec<Target>,
    /// Runs after `entry`, if the state is entered by default.
    pub initial_action: Option<Code>,
    pub entry: Vec<Code>,
    pub exit: Vec<Code>,
    pub during: Vec<During>,
    pub histories: Vec<History>,
    pub transitions: Vec<Transition>,
    pub children: Vec<State>,
    /// All that stands in its body, in written order.
    pub items: Vec<Item>,
}

impl State {
    pub fn new(kind: Kind, name: Ident) -> Self {
        Self {
            attributes: Attributes::default(),
            may_be_unreachable: false,
            kind,
            label: plain(&name),
            name,
            initial_action: None,
            fields: Vec::new(),
            sub_chart: None,
            settings: Vec::new(),
            initial: Vec::new(),
            entry: Vec::new(),
            exit: Vec::new(),
            during: Vec::new(),
            histories: Vec::new(),
            transitions: Vec::new(),
            children: Vec::new(),
            items: Vec::new(),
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
}

impl Field {
    pub fn new(name: Ident, ty: TokenStream, value: FieldValue) -> Self {
        Self { attributes: Attributes::default(), name, ty, value, is_saved: true }
    }
}

#[derive(Clone)]
pub enum FieldValue {
    /// Given by the transition that enters the state.
    Argument,
    Default,
    Expression(TokenStream),
}

/// Rust, as the user wrote it.
#[derive(Clone)]
pub struct Code {
    pub tokens: TokenStream,
    pub span: Span,
    /// The `#[allow(..)]`s written on it.
    pub allows: TokenStream,
}

impl Code {
    pub fn new(tokens: TokenStream, span: Span) -> Self {
        let allows = TokenStream::new();
        Self { tokens, span, allows }
    }
}

/// How the chart's own macro called `name` is used, if there is one.
pub(crate) fn macro_usage(name: &str) -> Option<&'static str> {
    Some(match name {
        "is_in" => "is_in!(State)",
        "chance" => "chance!(probability)",
        "random" => "random!(low..high)",
        "raise" => "raise!(Event)",
        "emit" => "emit!(Event)",
        "send" => "send!(Event)",
        "cancel" => "cancel!(Event)",
        _ => return None,
    })
}

#[derive(Clone)]
pub struct During {
    /// The name that the block gives to the length of the tick.
    pub dt: Option<Ident>,
    pub code: Code,
}

#[derive(Clone)]
pub struct History {
    pub was: Vec<Ident>,
    pub name: Ident,
    pub deep: bool,
    pub default: Vec<Target>,
    /// Runs when the default is taken.
    pub default_action: Option<Code>,
}

#[derive(Clone)]
pub struct Target {
    /// The `Alive` of `Alive::Staggered`, which is a mistake.
    pub outer: Vec<Ident>,
    pub name: Ident,
    pub arguments: Option<Vec<TokenStream>>,
}

#[derive(Clone)]
pub struct Transition {
    pub attributes: Attributes,
    /// Its trigger, where messages about it point.
    pub span: Span,
    pub trigger: Trigger,
    pub guard: Option<Code>,
    /// Whether it is written `when GUARD`, which means the same as `always if GUARD`.
    pub is_when: bool,
    /// One, unless it is a `one_of`.
    pub arms: Vec<Arm>,
    pub action: Option<Code>,
    /// Whether an error in it was reported, so that no other need be.
    pub is_broken: bool,
}

impl Transition {
    /// One without a guard, target or action.
    pub fn new(span: Span, trigger: Trigger) -> Self {
        Self {
            attributes: Attributes::default(),
            span,
            trigger,
            guard: None,
            is_when: false,
            arms: vec![Arm::default()],
            action: None,
            is_broken: false,
        }
    }
}

#[derive(Clone)]
pub enum Trigger {
    Event(Pattern),
    Defer(Pattern),
    Done,
    /// `on entered(S)` and `on exited(S)`.
    Signal(SignalKind, Ident),
    Timer {
        delay: Delay,
        repeats: bool,
    },
    Eventless,
}

#[derive(Clone)]
pub enum Delay {
    Fixed(Code),
    Range { start: Code, end: Code, inclusive: bool },
}

#[derive(Clone, Default)]
pub struct Arm {
    pub weight: Option<Code>,
    pub reenter: bool,
    pub targets: Vec<Target>,
}

/// What follows `on`.
#[derive(Clone)]
pub struct Pattern {
    pub alternatives: Vec<Alternative>,
    pub bindings: Vec<Ident>,
}

/// One of the parts between a pattern's `|`s.
#[derive(Clone)]
pub struct Alternative {
    /// The `e`s of `e @ ..`.
    pub aliases: Vec<Ident>,
    /// `None` for `_`.
    pub variant: Option<Variant>,
}

#[derive(Clone)]
pub struct Variant {
    pub name: Ident,
    /// The brackets after the name, with their content.
    pub payload: Option<proc_macro2::Group>,
    /// Whether the payload turns some events of this variant away.
    pub is_refutable: bool,
}
