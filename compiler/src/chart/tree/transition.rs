//! A transition: its trigger, its arms and their targets.

use proc_macro2::{Ident, Span, TokenStream};
use walkon_model::{Purpose, SignalKind};

use super::code::Code;
use crate::syntax::attributes::Attributes;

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
    pub purpose: Purpose,
    pub trigger: Trigger,
    pub guard: Option<Code>,
    /// Whether it is written `when GUARD`, which means the same as `always if GUARD`.
    pub is_when: bool,
    /// Whether it is a `defer latest`.
    pub keeps_latest: bool,
    /// Whether `#[allow(is_in_after_exit)]` is on it or on a state around it.
    pub may_test_exited: bool,
    /// Exactly one arm, unless the transition is a `one_of`.
    pub arms: Vec<Arm>,
    /// Whether it is a `one_of no_repeat`.
    pub avoids_repeats: bool,
    /// The number in a `retry`.
    pub retries: Option<Code>,
    pub claim: Option<Box<Claim>>,
    pub action: Option<Code>,
    /// Whether an error in the transition has been reported, so that follow-on errors are suppressed.
    pub is_broken: bool,
}

impl Transition {
    /// One without a guard, target or action.
    pub fn new(span: Span, trigger: Trigger) -> Self {
        Self {
            attributes: Attributes::default(),
            span,
            purpose: Purpose::Transition,
            trigger,
            avoids_repeats: false,
            retries: None,
            claim: None,
            guard: None,
            is_when: false,
            keeps_latest: false,
            may_test_exited: false,
            arms: vec![Arm::default()],
            action: None,
            is_broken: false,
        }
    }
}

/// `claim NAME: K in POOL by OWNER if FILTER best SCORE`. Its type is in its state's fields.
#[derive(Clone)]
pub struct Claim {
    pub name: Ident,
    pub pool: Code,
    pub owner: Code,
    pub filter: Option<Code>,
    pub score: Option<Code>,
    /// The tokens after the keyword `claim`.
    pub text: TokenStream,
}

#[derive(Clone)]
pub enum Trigger {
    Event(Pattern),
    Defer(Pattern),
    Done(Option<DonePattern>),
    /// `on entered(S)` and `on exited(S)`.
    Signal(SignalKind, Ident),
    Timer {
        delay: Delay,
        repeats: bool,
        is_staggered: bool,
    },
    Eventless,
    /// No trigger: a `requires`, or a `commit` without `for`.
    None,
}

/// What is in the brackets of `on done(..)`: `success`, `failure`, or a final state.
#[derive(Clone)]
pub struct DonePattern {
    pub end: Variant,
    /// A pattern for each argument, or `..` for several.
    pub arguments: Vec<TokenStream>,
    pub bindings: Vec<Ident>,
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
    /// Whether the payload's pattern rejects some events of this variant.
    pub is_refutable: bool,
}
