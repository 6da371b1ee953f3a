//! `Machine` and `Step`: the two traits that charts, NPCs and hand-written components all implement.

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

/// The event type of a machine that neither receives nor emits events. Such a machine can be a component of any NPC.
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

/// The operations of a chart, an NPC or a hand-written component that need no context.
///
/// The methods that run a machine are in [`Step`], which has an example of implementing both traits by hand.
pub trait Machine {
    /// The type of the events that the machine receives and emits.
    type Event;

    /// The machine's settings: a chart's data, or an NPC's parameters.
    type Data;

    /// The most steps that the machine may take without time passing. More is reported as an endless loop.
    const STEP_LIMIT: usize = 256;

    /// The events that the machine receives and emits, for the wiring report.
    const VOCABULARY: Vocabulary = Vocabulary::UNKNOWN;

    /// A chart's structure, as the text that `outline` reads. Empty for anything else.
    #[doc(hidden)]
    const OUTLINE: &'static str = "";

    /// How many polled guards the machine has, and so how many bits of [`Polled`] it can use.
    #[doc(hidden)]
    const __GUARDS: u32 = 0;

    /// Borrows the machine's settings.
    fn data(&self) -> &Self::Data;

    /// Borrows the machine's settings mutably. This is how `variants!` sets a component's fields.
    fn data_mut(&mut self) -> &mut Self::Data;

    /// Seeds the machine's random streams, if it has any.
    ///
    /// Every chart made by `new()` starts with the same streams, so all make the same draws unless each gets its own
    /// seed.
    #[inline]
    fn seed(&mut self, seed: u64) {
        let _ = seed;
    }

    /// Calls [`seed`](Self::seed) and returns the machine, as in `Hen::new().seeded(7)`.
    #[inline]
    #[must_use]
    fn seeded(mut self, seed: u64) -> Self
    where
        Self: Sized,
    {
        self.seed(seed);
        self
    }

    /// Whether the machine has fully started, so that [`Step::start`] would do nothing.
    #[inline]
    fn is_started(&self) -> bool {
        true
    }

    /// Whether the machine has finished. A finished machine ignores events and time.
    #[inline]
    fn is_finished(&self) -> bool {
        false
    }

    /// Whether the machine succeeded or failed, or `None` if it has not finished. An NPC has the ending of the
    /// component that it `ends with`. Without one, it has failed if any component has.
    #[inline]
    fn ending(&self) -> Option<Ending> {
        self.is_finished().then_some(Ending::Success)
    }

    /// Whether `state` is active in this chart, or in any component of this NPC.
    ///
    /// Given a state of a base chart or a sub-chart, this also matches that state's copies in the charts built from it.
    #[inline]
    fn is_in(&self, state: impl StateId) -> bool {
        let mut is_active = false;
        self.for_each_active(|active| is_active |= active.id() == Some(state));
        is_active
    }

    /// Calls `visit` with each active state, ordered by component and then in document order.
    #[inline]
    fn for_each_active(&self, visit: impl FnMut(AnyState)) {
        let _ = visit;
    }

    /// Calls `visit` with each state, active or not. For an NPC, these are the states of the components that are
    /// present.
    #[inline]
    fn for_each_state(&self, visit: impl FnMut(AnyState)) {
        let _ = visit;
    }

    /// The time until the machine's next timer is due, or `None` if no timer is running.
    ///
    /// After a save is loaded into a changed chart, this includes the timers that the change added. It is zero if the
    /// load has left other work for the next step, such as entering a new region.
    #[inline]
    fn next_deadline(&self) -> Option<Duration> {
        if self.__awaits_tick() { Some(Duration::ZERO) } else { self.__next_due().to_duration() }
    }

    /// The time until the next timer is due, as `Nanos`. A hand-written machine with timers implements this, and
    /// [`next_deadline`](Self::next_deadline) is derived from it.
    #[inline]
    fn time_left(&self) -> Nanos {
        Nanos::NEVER
    }

    /// Part of a tick: subtracts `time` from every timer, without firing any. `time` must be at most
    /// [`time_left`](Self::time_left).
    #[inline]
    fn elapse(&mut self, time: Nanos) {
        let _ = time;
    }

    /// Whether a tick can affect the started machine before [`time_left`](Self::time_left) has passed, as with a `when`
    /// guard or a `during` block. While this is false, a `Crowd` skips the machine until a timer is due.
    #[inline]
    fn is_polling(&self) -> bool {
        true
    }

    /// The guards that the machine is currently polling.
    #[doc(hidden)]
    #[inline]
    fn __polled(&self) -> Polled {
        if self.is_polling() { Polled::BUSY } else { Polled::NOTHING }
    }

    /// Whether the machine needs [`Step::advance_with`] to be called as time passes, as for an `advance` block. A
    /// machine that is advancing [is polling](Self::is_polling) too.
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

    /// Returns `false` if no started machine of this type ever reacts to `event`, so that a broadcast can skip them
    /// all. When `event` is a constant, the result is known at compile time.
    #[inline]
    fn may_react(event: &Self::Event) -> bool {
        let _ = event;
        true
    }

    /// Prefetches the fields that a tick reads first. The returned value is meaningless.
    #[doc(hidden)]
    #[inline]
    fn __touch(&self) -> u64 {
        self.time_left().get() ^ u64::from(self.is_started())
    }

    /// Like [`time_left`](Self::time_left), but includes work that a load has left for the next step.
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

    /// Makes the `send!`s that were waiting for this tick due.
    #[doc(hidden)]
    #[inline]
    fn __begin_tick(&mut self) {}

    /// The field of a chart's data at this index, for a tuning to set.
    #[doc(hidden)]
    #[inline]
    fn __datum(&mut self, _index: usize) -> Option<&mut dyn Any>
    where
        Self: 'static,
    {
        None
    }

    /// Recomputes the field at this index, if its initialiser reads other fields.
    #[doc(hidden)]
    #[inline]
    fn __rework(&mut self, _index: usize) {}

    /// Reports each field of the chart's data to `survey`.
    #[doc(hidden)]
    #[inline]
    fn __survey(_survey: &mut Survey<'_>)
    where
        Self: 'static,
    {
    }

    /// Returns a clone if the machine is a chart or an NPC that is `Clone`.
    #[doc(hidden)]
    #[inline]
    fn __copy(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// A function that visits the user's values, if the machine derives `Reflect` and `V` is `dyn Reflect`.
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

    /// Whether a synchronous STATEMATE chart has events or signals waiting for its next step.
    #[doc(hidden)]
    #[inline]
    fn __awaits_step(&self) -> bool {
        false
    }

    /// `OUTLINE` and `VOCABULARY` or, after a reload, those of the new chart.
    #[doc(hidden)]
    #[inline(always)]
    fn __outline(&self) -> (&'static str, &'static Vocabulary) {
        (Self::OUTLINE, const { &Self::VOCABULARY })
    }

    /// The machine's name and current state, as shown in a [`StepError`](crate::StepError).
    fn place(&self) -> Place {
        Place::new(core::any::type_name::<Self>(), None)
    }
}
