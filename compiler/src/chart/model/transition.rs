//! A transition, resolved.

use proc_macro2::{Ident, Span};

use super::{Call, Condition, HistoryId, StateId};
pub use crate::chart::tree::SignalKind;
use crate::syntax::quotation::Location;

#[derive(Clone)]
pub struct Transition {
    pub span: Span,
    pub location: Location,
    pub source: StateId,
    pub trigger: Trigger,
    pub only_if: Vec<Condition>,
    /// The first tests the event's payload too.
    pub guards: Vec<Call>,
    /// Whether the user wrote a guard.
    pub is_guarded: bool,
    /// Whether, having no trigger, it is written `when` rather than `always`.
    pub is_when: bool,
    /// Gives the weights of a `one_of`.
    pub weights: Option<Call>,
    /// Without weights, the first whose conditions hold is taken.
    pub arms: Vec<Arm>,
    pub action: Option<Call>,
    /// Whether it is a `defer`, which has no target and no action.
    pub defers: bool,
    /// Whether [`Chart::resting_arms`](super::Chart::resting_arms) applies to it.
    pub rests: bool,
    /// Whether it comes from another chart, where it was checked.
    pub is_imported: bool,
    /// The edit or rule that made it.
    pub made_by: Option<String>,
    pub is_broken: bool,
}

#[derive(Clone)]
pub enum Trigger {
    /// The variants that it matches, with `None` for `_`.
    Event(Vec<Option<Variant>>),
    Signal(Signal),
    Timer(Box<Delay>),
    Eventless,
}

/// A variant of the event enum in a pattern.
#[derive(Clone)]
pub struct Variant {
    pub name: Ident,
    /// Whether the user wrote its payload in parentheses.
    pub is_tuple: bool,
    /// The text after its name.
    pub payload: String,
    /// The payload's pattern, if it turns some events of this variant away.
    pub restriction: Option<String>,
}

/// Something that happens to a state, and that a transition can wait for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signal {
    pub kind: SignalKind,
    pub state: StateId,
}

#[derive(Clone)]
pub struct Delay {
    pub call: Call,
    /// Each gives a factor.
    pub scales: Vec<Call>,
    pub repeats: bool,
    /// The trigger as it was written, without spaces in its delay.
    pub text: String,
}

/// A transition whose trigger is a timer.
pub struct Timer<'a> {
    pub transition: &'a Transition,
    pub delay: &'a Delay,
}

#[derive(Clone, Default)]
pub struct Arm {
    pub weight: Option<Weight>,
    pub only_if: Vec<Condition>,
    pub targets: Vec<Target>,
    pub reenter: bool,
    /// Whether it exits and enters its source and nothing else, even if that is a region.
    pub restarts: bool,
    /// The state whose active descendants it exits. `None` if it has no targets.
    pub domain: Option<StateId>,
}

#[derive(Clone, Copy)]
pub struct Weight {
    /// Where it is among the transition's weights.
    pub index: usize,
    /// Whether it is a literal above zero.
    pub is_positive: bool,
}

#[derive(Clone)]
pub struct Target {
    /// For a history, its owner.
    pub state: StateId,
    pub history: Option<HistoryId>,
    pub arguments: Option<Call>,
    pub span: Span,
}

impl Transition {
    /// The calls made once it has been chosen, between the exits and the entries.
    pub fn effect_calls(&self) -> impl Iterator<Item = &Call> {
        let targets = self.arms.iter().flat_map(|arm| &arm.targets);
        targets.flat_map(|target| &target.arguments).chain(&self.action)
    }

    /// Its guards, without one that only tests the event's payload.
    pub fn written_guards(&self) -> impl Iterator<Item = &Call> {
        self.guards.iter().filter(|guard| !guard.quotations.is_empty())
    }

    /// The calls that starting its timer makes.
    pub fn delay_calls(&self) -> impl Iterator<Item = &Call> {
        self.delay().into_iter().flat_map(|delay| [&delay.call].into_iter().chain(&delay.scales))
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.delay_calls().chain(&self.guards).chain(&self.weights).chain(self.effect_calls())
    }

    pub fn for_each_call(&mut self, visit: &mut impl FnMut(&mut Call)) {
        if let Trigger::Timer(delay) = &mut self.trigger {
            visit(&mut delay.call);
            delay.scales.iter_mut().for_each(&mut *visit);
        }
        let targets = self.arms.iter_mut().flat_map(|arm| &mut arm.targets);
        let arguments = targets.flat_map(|target| &mut target.arguments);
        self.guards
            .iter_mut()
            .chain(&mut self.weights)
            .chain(arguments)
            .chain(&mut self.action)
            .for_each(visit);
    }

    pub fn delay(&self) -> Option<&Delay> {
        match &self.trigger {
            Trigger::Timer(delay) => Some(delay),
            _ => None,
        }
    }

    /// The variants that it matches, with `None` for `_`. Empty if it waits for no event.
    pub fn cases(&self) -> &[Option<Variant>] {
        match &self.trigger {
            Trigger::Event(cases) => cases,
            _ => &[],
        }
    }

    pub fn signal(&self) -> Option<Signal> {
        match self.trigger {
            Trigger::Signal(signal) => Some(signal),
            _ => None,
        }
    }

    /// Whether it is taken whenever its trigger and pattern match.
    pub fn is_certain(&self) -> bool {
        let is_sure =
            |arm: &Arm| arm.only_if.is_empty() && arm.weight.is_none_or(|weight| weight.is_positive);
        !self.is_guarded && !self.is_broken && self.only_if.is_empty() && self.arms.iter().any(is_sure)
    }
}
