//! The two traits that charts, NPCs and hand-written components share.

pub mod announce;
pub mod copy;
pub mod poll;
mod step;
pub mod survey;
pub mod values;

use core::{any::Any, time::Duration};

pub use step::Step;
pub(crate) use step::pass_time;

use crate::{AnyState, Nanos, Place, StateId, Vocabulary};
use poll::Polled;
use survey::{IfNpc, Survey};

/// The event type of a machine that neither hears nor emits any. It fits into every NPC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoEvents {}

/// How a machine has finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// By a top-level `final`, or by `succeed`.
    Success,
    /// By a top-level `failure`, or by `fail`.
    Failure,
}

/// What a chart, an NPC or a hand-written component can do without a context.
///
/// The steps are in [`Step`], which has an example of implementing both by hand.
pub trait Machine {
    /// What it hears and emits.
    type Event;

    /// Its settings: a chart's data, or an NPC's parameters.
    type Data;

    /// How many steps it may take at one instant.
    const STEP_LIMIT: usize = 256;

    /// The events that it hears and emits, for the wiring report.
    const VOCABULARY: Vocabulary = Vocabulary::UNKNOWN;

    /// A chart's structure, as the text that `outline` reads. Empty for anything else.
    #[doc(hidden)]
    const OUTLINE: &'static str = "";

    /// How many bits of [`Polled`] it can use.
    #[doc(hidden)]
    const __GUARDS: u32 = 0;

    /// Reads its settings.
    fn data(&self) -> &Self::Data;

    /// Changes its settings. This is how `variants!` sets a component's fields.
    fn data_mut(&mut self) -> &mut Self::Data;

    /// Sets its random streams, if it has any.
    #[inline]
    fn seed(&mut self, seed: u64) {
        let _ = seed;
    }

    /// The same machine after [`seed`](Self::seed).
    #[inline]
    #[must_use]
    fn seeded(mut self, seed: u64) -> Self
    where
        Self: Sized,
    {
        self.seed(seed);
        self
    }

    /// Whether [`Step::start`] has nothing left to do.
    #[inline]
    fn is_started(&self) -> bool {
        true
    }

    /// Whether it has stopped for good, and ignores events and time.
    #[inline]
    fn is_finished(&self) -> bool {
        false
    }

    /// How it has finished, if it has. An NPC has the ending of the component that it `ends with`, or
    /// else has failed if any component has.
    #[inline]
    fn ending(&self) -> Option<Ending> {
        self.is_finished().then_some(Ending::Success)
    }

    /// Whether `state` is active in this chart, or in any component of this NPC.
    ///
    /// A state of a base or of a sub-chart stands for its copies, in the charts that are built from it.
    #[inline]
    fn is_in(&self, state: impl StateId) -> bool {
        let mut is_active = false;
        self.for_each_active(|active| is_active |= active.id() == Some(state));
        is_active
    }

    /// Shows `visit` each active state: by component, and then in document order.
    #[inline]
    fn for_each_active(&self, visit: impl FnMut(AnyState)) {
        let _ = visit;
    }

    /// Shows `visit` each state, active or not. An NPC has those of the components that are present.
    #[inline]
    fn for_each_state(&self, visit: impl FnMut(AnyState)) {
        let _ = visit;
    }

    /// How long until its next timer is due, or `None` if no timer is running.
    ///
    /// After a load this counts the timers that a patch has added. It is zero if the next step has
    /// anything else to catch up on, such as a new region to enter.
    #[inline]
    fn next_deadline(&self) -> Option<Duration> {
        if self.__awaits_tick() { Some(Duration::ZERO) } else { self.__next_due().to_duration() }
    }

    /// [`next_deadline`](Self::next_deadline) in the form that a machine with timers implements.
    #[inline]
    fn time_left(&self) -> Nanos {
        Nanos::NEVER
    }

    /// Part of a tick: takes `time`, at most [`time_left`](Self::time_left), off every timer,
    /// and fires none.
    #[inline]
    fn elapse(&mut self, time: Nanos) {
        let _ = time;
    }

    /// Whether, once started, a tick can do anything before [`time_left`](Self::time_left) has passed. While this
    /// is false, a `Crowd` lets the machine sleep.
    #[inline]
    fn is_polling(&self) -> bool {
        true
    }

    /// What it is polling.
    #[doc(hidden)]
    #[inline]
    fn __polled(&self) -> Polled {
        if self.is_polling() { Polled::BUSY } else { Polled::NOTHING }
    }

    /// Whether it must be given the time that passes, through [`Step::advance_with`]. A machine that
    /// is advancing [is polling](Self::is_polling) too.
    #[inline]
    fn is_advancing(&self) -> bool {
        false
    }

    /// Whether [`elapse`](Self::elapse) matters even while no timer runs, as for `self.elapsed()`.
    #[doc(hidden)]
    #[inline]
    fn __has_stopwatch(&self) -> bool {
        false
    }

    /// False if no started machine of this type does anything on `event`, so that a broadcast can
    /// pass it over. For a known event the compiler works this out.
    #[inline]
    fn may_react(event: &Self::Event) -> bool {
        let _ = event;
        true
    }

    /// Reads what a tick reads first, to bring it into the cache. The value means nothing.
    #[doc(hidden)]
    #[inline]
    fn __touch(&self) -> u64 {
        self.time_left().get() ^ u64::from(self.is_started())
    }

    /// [`time_left`](Self::time_left), counting what a load has left for the next step.
    #[doc(hidden)]
    #[inline]
    fn __next_due(&self) -> Nanos {
        self.time_left()
    }

    /// Whether a `send!` without a delay is waiting for the next tick.
    #[doc(hidden)]
    #[inline]
    fn __awaits_tick(&self) -> bool {
        false
    }

    /// Makes such sends due.
    #[doc(hidden)]
    #[inline]
    fn __begin_tick(&mut self) {}

    /// The field of a chart's data with this position, for a tuning.
    #[doc(hidden)]
    #[inline]
    fn __datum(&mut self, _index: usize) -> Option<&mut dyn Any>
    where
        Self: 'static,
    {
        None
    }

    /// Works that field out again, if its first value reads other fields.
    #[doc(hidden)]
    #[inline]
    fn __rework(&mut self, _index: usize) {}

    /// Tells `survey` of each such field.
    #[doc(hidden)]
    #[inline]
    fn __survey(_survey: &mut Survey<'_>)
    where
        Self: 'static,
    {
    }

    /// A clone, if it is a chart or an NPC that is `Clone`.
    #[doc(hidden)]
    #[inline]
    fn __copy(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// The way to the user's values, if the machine derives `Reflect` and `V` is that trait's object.
    #[doc(hidden)]
    #[inline]
    fn __walker<V: ?Sized + 'static>() -> Option<values::Walker<Self, V>>
    where
        Self: Sized + 'static,
    {
        None
    }

    /// Runs `work` if this is an NPC.
    #[doc(hidden)]
    #[inline]
    fn __if_npc(_work: impl IfNpc<Self>)
    where
        Self: Sized,
    {
    }

    /// Whether a synchronous STATEMATE chart has sensed something for its next step.
    #[doc(hidden)]
    #[inline]
    fn __awaits_step(&self) -> bool {
        false
    }

    /// Names it, and the state it is in, in a [`StepError`](crate::StepError).
    fn place(&self) -> Place {
        Place::new(core::any::type_name::<Self>(), None)
    }
}
