//! Edits to a chart, and the rules that make them, as they were written.

use proc_macro2::{Ident, Span, TokenStream};
use syn::Visibility;

use super::code::Code;
use super::state::{Base, State};
use super::transition::{DonePattern, Pattern, Target, Transition, Trigger};
use crate::syntax::attributes::Attributes;
use crate::syntax::tokens::plain;

#[derive(Clone)]
pub struct Edit {
    /// Its keyword, where the errors that it causes point.
    pub span: Span,
    pub change: Change,
}

#[derive(Clone)]
pub enum Change {
    /// `add to S { .. }`. The `State` has the name `S`, and holds what is added.
    Add(State),
    /// `add beside S { .. }`, likewise.
    AddBeside(State),
    MoveToRegion(Ident),
    RemoveState(Ident),
    ReplaceState(Ident, State),
    Remove(Selector),
    Redirect(Selector, Vec<Target>),
    Guard(Selector, Code),
    ScaleTimers {
        within: Option<Ident>,
        factor: Code,
    },
    /// The transition has the trigger and the guard, and no target.
    Reset(Ident, Transition),
    /// `maybe name: ..`.
    Maybe(Ident, Vec<Edit>),
    Apply(Application),
}

impl Change {
    /// The states and histories that this brings into the chart.
    pub fn declared_names(&self) -> Vec<String> {
        let (mut open, mut names) = match self {
            Self::Add(place) | Self::AddBeside(place) => (vec![place], Vec::new()),
            Self::ReplaceState(_, new) => (vec![new], vec![plain(&new.name)]),
            _ => return Vec::new(),
        };
        while let Some(state) = open.pop() {
            for child in &state.children {
                names.push(plain(&child.name));
                open.push(child);
            }
            for history in &state.histories {
                names.push(plain(&history.name));
            }
        }
        names
    }
}

/// `Source: TRIGGER [=> Target]`, which picks transitions.
#[derive(Clone)]
pub struct Selector {
    pub source: Term,
    pub trigger: TriggerFilter,
    pub target: Term,
    pub span: Span,
}

impl Selector {
    /// A transition in place of `old`, in which a new guard or new arguments see the selector's bindings.
    pub fn stand_in(&self, old: &walkon_model::Transition) -> Transition {
        let trigger = match &self.trigger {
            TriggerFilter::Done(pattern) => Trigger::Done(pattern.clone()),
            _ if old.is_on_done() => Trigger::Done(None),
            TriggerFilter::Events(pattern) => Trigger::Event(pattern.clone()),
            _ => Trigger::Eventless,
        };
        Transition::new(self.span, trigger)
    }
}

/// A state or an event in a selector or a rule's pattern.
#[derive(Clone)]
pub enum Term {
    Any,
    Name(Ident),
    Variable(Ident),
}

impl Term {
    /// Its variable, if it is one.
    fn variables(&self) -> Vec<&Ident> {
        if let Self::Variable(name) = self { vec![name] } else { Vec::new() }
    }
}

#[derive(Clone)]
pub enum TriggerFilter {
    Any,
    /// The pattern's variants select transitions, and its bindings are in scope for a new guard or new arguments.
    Events(Pattern),
    /// `on ?Event`, in a rule's pattern.
    EventVariable(Ident),
    Done(Option<DonePattern>),
    After,
    Every,
    Eventless,
}

/// `apply Rule(..) in Scope MODE;`
#[derive(Clone)]
pub struct Application {
    pub rule: Base,
    pub arguments: Vec<(Ident, TokenStream)>,
    pub scope: Option<Ident>,
    pub mode: Mode,
    pub may_match_nothing: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    First,
    Every,
    /// Until nothing matches, and at most this often.
    Repeatedly(usize),
    Switches,
}

#[derive(Clone)]
pub struct Rule {
    pub name: Ident,
    /// Each with its default.
    pub parameters: Vec<(Ident, Option<TokenStream>)>,
    pub pattern: Vec<Clause>,
    /// Edits, once the variables in them have been replaced.
    pub rewrite: TokenStream,
}

impl Rule {
    /// The variables that the rule's pattern binds, once for each mention.
    pub fn variables(&self) -> Vec<&Ident> {
        let mut variables = Vec::new();
        for clause in &self.pattern {
            variables.append(&mut clause.variables().concat());
        }
        variables
    }
}

/// A rule where it is declared.
pub struct RuleDeclaration {
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub name: Ident,
    /// The rule's tokens from its name on, to be parsed again wherever it is applied.
    pub tokens: TokenStream,
}

/// One line of a rule's pattern.
#[derive(Clone)]
pub enum Clause {
    State {
        sort: Sort,
        subject: Term,
        place: Option<(Relation, Term)>,
    },
    Transition(Selector),
    Same(Term, Term),
    /// Holds if these cannot all hold.
    Unless(Vec<Clause>),
}

#[derive(Clone, Copy)]
pub enum Sort {
    Any,
    Leaf,
    Final,
    Parallel,
    /// A state that takes arguments.
    Parameterised,
    /// A child of a `sequence` or a `select`.
    Step,
}

#[derive(Clone, Copy)]
pub enum Relation {
    /// `in`
    Child,
    /// `within`
    Descendant,
}

impl Clause {
    /// Whether `variable` stands for a state here, and not for an event.
    pub fn takes_as_state(&self, variable: &Ident) -> bool {
        match self {
            Self::Unless(clauses) => clauses.iter().any(|clause| clause.takes_as_state(variable)),
            Self::Transition(Selector { trigger: TriggerFilter::EventVariable(event), .. })
                if event == variable =>
            {
                false
            }
            _ => self.variables().concat().contains(&variable),
        }
    }

    /// The variables that a match binds through this clause: first those that say where it is.
    pub fn variables(&self) -> [Vec<&Ident>; 2] {
        match self {
            Self::State { subject, place, .. } => {
                [subject.variables(), place.as_ref().map_or(Vec::new(), |(_, term)| term.variables())]
            }
            Self::Transition(Selector { source, trigger, target, .. }) => {
                let mut subjects = source.variables();
                if let TriggerFilter::EventVariable(event) = trigger {
                    subjects.push(event);
                }
                [subjects, target.variables()]
            }
            Self::Same(a, b) => [Vec::new(), [a.variables(), b.variables()].concat()],
            Self::Unless(_) => Default::default(),
        }
    }
}
