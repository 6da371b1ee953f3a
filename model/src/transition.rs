//! A transition, with its trigger and its arms.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

use crate::code::{Call, Condition, ROOT, StateId};
use crate::maker::Maker;
use crate::mark::Mark;
use crate::name::{Location, Name, Site, Text};
use crate::task::{DonePattern, Purpose, Verb};

/// Transitions are numbered by source, and then in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TransitionId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HistoryId(pub usize);

#[derive(Clone, Debug)]
pub struct Transition {
    pub id: TransitionId,
    pub source: StateId,
    pub site: Site,
    pub location: Location,
    pub purpose: Purpose,
    /// If it is a `claim`, which is a `requires`, the name of the field that holds its key.
    pub claim: Option<Text>,
    pub trigger: Trigger,
    pub done: Option<DonePattern>,
    pub only_if: Vec<Condition>,
    /// The guards, of which the first also matches the event's payload.
    pub guards: Vec<Call>,
    /// Gives the weights of a `one_of`, unless all are literals.
    pub weights: Option<Call>,
    /// The ways that the transition can go. Without weights, the first whose conditions hold is taken.
    pub arms: Vec<Arm>,
    /// Whether it is a `one_of no_repeat`.
    pub avoids_repeats: bool,
    /// Whether the transition, once triggered and blocked, is retried like a `when`. Set by expansion.
    pub waits: bool,
    pub action: Option<Call>,
    /// What the first guard returns, if its bindings reach the arguments or the action.
    pub continuation: Option<Box<Continuation>>,
    /// Whether it is a `defer`, which has no target and no action.
    pub defers: bool,
    /// Whether it is a `defer latest`.
    pub keeps_latest: bool,
    /// Whether [`Chart::rests`](crate::Chart::rests) applies to its arms. SCXML has no such rule.
    pub may_rest: bool,
    /// Whether it comes from another chart, where it was checked.
    pub is_imported: bool,
    pub made_by: Option<Maker>,
    /// Whether an error in the transition has been reported, so that follow-on errors are suppressed.
    pub is_broken: bool,
}

/// A closure that captures a guard's bindings, and runs the calls that can read them. Those calls also stay in their
/// usual fields, for edits, captions and the interpreter.
#[derive(Clone, Debug)]
pub struct Continuation {
    /// What the closure takes, which is all that its parts need.
    pub call: Call,
    /// How many targets' arguments it can make.
    pub outputs: usize,
}

#[derive(Clone, Debug)]
pub enum Trigger {
    /// The variants that it matches, with `None` for `_`.
    Event(Vec<Option<Variant>>),
    Signal(Signal),
    Timer(Box<Timer>),
    /// `when`, or else `always`.
    Eventless {
        is_when: bool,
    },
    /// No trigger: a `requires`, or a `commit` without `for`.
    None,
}

/// A variant of the event enum in a pattern.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: Name,
    /// Whether the user wrote its payload in parentheses.
    pub is_tuple: bool,
    /// The text after its name.
    pub payload: Text,
    /// The payload's pattern, if it is refutable.
    pub restriction: Option<Text>,
}

/// Something that happens to a state, and that a transition can wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signal {
    pub kind: SignalKind,
    pub state: StateId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SignalKind {
    Done,
    Entered,
    Exited,
}

impl SignalKind {
    /// The word after `on`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Entered => "entered",
            Self::Exited => "exited",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Timer {
    pub delay: Delay,
    /// The delay as it was written.
    pub text: Text,
    /// The timer's name in saves: its trigger, without spaces in the delay.
    pub key: Text,
    /// Calls that each give a factor by which to multiply the delay.
    pub scales: Vec<Call>,
    pub repeats: bool,
    /// Whether the first period after an entry has a random length, up to a whole period.
    pub is_staggered: bool,
}

#[derive(Clone, Debug)]
pub enum Delay {
    Fixed(Duration),
    Range { start: Duration, end: Duration, inclusive: bool },
    Computed(Box<Call>),
}

/// One way that a transition can go.
#[derive(Clone, Debug, Default)]
pub struct Arm {
    pub weight: Option<Weight>,
    pub only_if: Vec<Condition>,
    pub targets: Vec<Target>,
    pub verb: Option<Verb>,
    pub reenter: bool,
    /// Whether it exits and enters its source and nothing else, even if that is a region.
    pub restarts: bool,
    /// The state whose active descendants it exits. `None` if it has no targets.
    pub domain: Option<StateId>,
    /// Tested before the guards. This and the fields below are set by [`expanded`](crate::Chart::expanded).
    pub open_if: Vec<Condition>,
    /// The `commit`s, `cooldown`s and `requires` that are checked after the guards.
    pub held_by: Vec<TransitionId>,
    /// The marks to clear before the action. Those in `sets` are set after the clearing.
    pub clears: Vec<Mark>,
    pub sets: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub struct Weight {
    /// Where it is among the weights that were written.
    pub index: usize,
    pub text: Text,
    pub literal: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Target {
    /// For a history, its owner.
    pub state: StateId,
    pub history: Option<HistoryId>,
    pub arguments: Option<Call>,
    pub site: Site,
    /// Whether its `requires` and `cooldown` are checked before the transition is taken.
    pub is_cleared: bool,
    /// Whether it is a retry, which enters its state with the arguments that it had.
    pub is_retry: bool,
}

impl Target {
    pub fn new(state: StateId, site: Site) -> Self {
        Self { state, history: None, arguments: None, site, is_cleared: false, is_retry: false }
    }
}

/// A random stream. A machine has three, so that the game's tick rate cannot change the draws of events or timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Steps = 0,
    Timers = 1,
    Polling = 2,
}

impl Stream {
    pub const ALL: [Self; 3] = [Self::Steps, Self::Timers, Self::Polling];
}

impl Transition {
    /// One without arms or code, that is in no chart yet.
    pub fn new(trigger: Trigger, site: Site) -> Self {
        Self {
            id: TransitionId(0),
            source: ROOT,
            site,
            location: Location::default(),
            purpose: Purpose::Transition,
            claim: None,
            trigger,
            done: None,
            only_if: Vec::new(),
            guards: Vec::new(),
            weights: None,
            arms: Vec::new(),
            avoids_repeats: false,
            waits: false,
            action: None,
            continuation: None,
            defers: false,
            keeps_latest: false,
            may_rest: false,
            is_imported: false,
            made_by: None,
            is_broken: false,
        }
    }

    /// The calls that starting its timer makes.
    pub fn delay_calls(&self) -> Vec<&Call> {
        let mut calls = Vec::new();
        if let Some(timer) = self.timer() {
            if let Delay::Computed(call) = &timer.delay {
                calls.push(&**call);
            }
            calls.extend(&timer.scales);
        }
        calls
    }

    /// The calls made once it has been chosen, between the exits and the entries.
    pub fn effect_calls(&self) -> Vec<&Call> {
        let mut calls = Vec::new();
        for arm in &self.arms {
            for target in &arm.targets {
                calls.extend(&target.arguments);
            }
        }
        calls.extend(&self.action);
        if let Some(continuation) = &self.continuation {
            calls.push(&continuation.call);
        }
        calls
    }

    pub fn calls(&self) -> Vec<&Call> {
        let mut calls = self.delay_calls();
        calls.extend(&self.guards);
        calls.extend(&self.weights);
        calls.append(&mut self.effect_calls());
        calls
    }

    pub fn for_each_call(&mut self, visit: &mut dyn FnMut(&mut Call)) {
        if let Trigger::Timer(timer) = &mut self.trigger {
            if let Delay::Computed(call) = &mut timer.delay {
                visit(call);
            }
            timer.scales.iter_mut().for_each(&mut *visit);
        }
        self.guards.iter_mut().for_each(&mut *visit);
        self.weights.as_mut_slice().iter_mut().for_each(&mut *visit);
        for arm in &mut self.arms {
            for target in &mut arm.targets {
                target.arguments.as_mut_slice().iter_mut().for_each(&mut *visit);
            }
        }
        self.action.as_mut_slice().iter_mut().for_each(&mut *visit);
        if let Some(continuation) = &mut self.continuation {
            visit(&mut continuation.call);
        }
    }

    /// Its guards, without a first one that only tests the event's payload.
    pub fn written_guards(&self) -> &[Call] {
        match &self.guards[..] {
            [Call { text: None, .. }, written @ ..] => written,
            all => all,
        }
    }

    pub fn timer(&self) -> Option<&Timer> {
        match &self.trigger {
            Trigger::Timer(timer) => Some(timer),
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

    /// Whether its pattern has `_`, or the variant called `name`.
    pub fn hears(&self, name: &str) -> bool {
        self.cases().iter().any(|case| case.as_ref().is_none_or(|variant| variant.name.plain() == name))
    }

    pub fn signal(&self) -> Option<Signal> {
        match self.trigger {
            Trigger::Signal(signal) => Some(signal),
            _ => None,
        }
    }

    /// What must hold when it is tried. A `retry` that has begun to wait goes through, even if it has been switched off since.
    pub fn tried_only_if(&self) -> &[Condition] {
        if self.purpose == Purpose::Retry { &[] } else { &self.only_if }
    }

    pub fn is_eventless(&self) -> bool {
        matches!(self.trigger, Trigger::Eventless { .. })
    }

    /// The keywords that come before the transition's pattern.
    pub fn event_words(&self) -> &'static str {
        match (self.defers, self.keeps_latest) {
            (true, true) => "defer latest",
            (true, false) => "defer",
            (false, _) => "on",
        }
    }

    pub fn is_on_done(&self) -> bool {
        matches!(self.trigger, Trigger::Signal(Signal { kind: SignalKind::Done, .. }))
    }

    /// Whether it is a `one_of`.
    pub fn is_weighted(&self) -> bool {
        self.arms.iter().any(|arm| arm.weight.is_some())
    }

    /// Whether it is taken whenever its trigger and pattern match.
    pub fn is_certain(&self) -> bool {
        let is_sure = |arm: &Arm| {
            let is_polled_choice = self.is_eventless() && matches!(arm.verb, Some(Verb::Reconsider(_)));
            arm.only_if.is_empty()
                && arm.held_by.is_empty()
                && !is_polled_choice
                && matches!(arm.weight, None | Some(Weight { literal: Some(f64::MIN_POSITIVE..), .. }))
        };
        self.written_guards().is_empty()
            && self.purpose == Purpose::Transition
            && !self.is_broken
            && self.only_if.is_empty()
            && self.arms.iter().any(is_sure)
    }

    /// Whether its delay, its weights or any of its code draws.
    pub fn draws(&self) -> bool {
        let has_drawn_delay = matches!(
            self.timer(),
            Some(Timer { delay: Delay::Range { .. }, .. } | Timer { is_staggered: true, .. })
        );
        has_drawn_delay || self.is_weighted() || self.calls().iter().any(|call| call.needs.draws)
    }

    /// The stream that it draws from.
    pub fn stream(&self) -> Stream {
        match self.trigger {
            Trigger::Event(_) | Trigger::Signal(_) | Trigger::None => Stream::Steps,
            Trigger::Timer(_) => Stream::Timers,
            // It is taken as soon as it is tried, so the frame rate has no say in its draws.
            Trigger::Eventless { .. } if self.is_certain() => Stream::Steps,
            Trigger::Eventless { .. } => Stream::Polling,
        }
    }
}
