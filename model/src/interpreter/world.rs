//! The `World` trait, through which the interpreter runs the user's Rust and draws random numbers.

use alloc::vec::Vec;
use core::time::Duration;

use crate::code::{Call, StateId, StoreId};
use crate::name::{Name, Text};
use crate::route::Route;
use crate::task::Ending;
use crate::transition::{Signal, Stream, Transition, TransitionId};

/// Supplies the context, the data, the random streams and the host of one interpreted machine.
///
/// Code that has a [`Script`](crate::Script) is interpreted without the world. For other code the world gets `is_in`,
/// the value of `is_in!` for each state.
pub trait World {
    type Event: Clone;

    /// The name of the variant of `event`.
    fn variant<'a>(&'a self, event: &'a Self::Event) -> &'a str;

    /// The event of this name, which has no payload.
    fn event(&self, name: &str) -> Self::Event;

    /// Evaluates a guard. The world must keep the guard's bindings for the transition's calls that are [in its
    /// continuation](Call::is_in_continuation), since other guards may be evaluated before those run.
    fn holds(&mut self, call: &Call, occasion: &Occasion<Self::Event>, is_in: &[bool]) -> bool;

    /// Performs `request` on the pool of the claim in `occasion.transition`, and returns whether it succeeded. In a
    /// world without pools no place is ever free.
    fn claim(&mut self, request: &Request, occasion: &Occasion<Self::Event>, is_in: &[bool]) -> bool {
        let _ = (request, occasion, is_in);
        false
    }

    /// Runs an action, or makes a field's value or a target's arguments.
    fn run(
        &mut self,
        call: &Call,
        occasion: &Occasion<Self::Event>,
        is_in: &[bool],
    ) -> Vec<Effect<Self::Event>>;

    /// Works out a timer's delay.
    fn delay(&mut self, call: &Call, occasion: &Occasion<Self::Event>, is_in: &[bool]) -> Duration;

    /// Works out the weights of a `one_of`, or one number, such as a timer's factor or a score.
    fn numbers(&mut self, call: &Call, occasion: &Occasion<Self::Event>, is_in: &[bool]) -> Vec<f64>;

    fn is_switched_on(&self, store: StoreId, switch: &Name) -> bool;

    /// Draws a delay from the timers' stream.
    fn draw_delay(&mut self, start: Duration, end: Duration, inclusive: bool) -> Duration;

    /// Draws the index of a weight, or `None` if none is above zero.
    fn draw_arm(&mut self, stream: Stream, weights: &[f64]) -> Option<usize>;

    fn note(&mut self, note: Note<Self::Event>);

    /// Reports a detail of the step, for a world that stores the machine's events and data, or records a trace.
    fn detail(&mut self, detail: Detail<Self::Event>) {
        let _ = detail;
    }

    /// How much of `store` is uninitialised after a load or a change to the chart.
    fn lack(&self, store: StoreId) -> Lack {
        let _ = store;
        Lack::Nothing
    }
}

/// A request to the pool of one of a machine's claims. The lists name clauses of the same chart.
pub struct Request {
    pub deed: Deed,
    /// Whether to ask for the key that a `resume` has kept.
    pub resumes: bool,
    /// The claims whose places the transition would give back.
    pub leaving: Vec<TransitionId>,
    /// The clauses that have just been checked for the same transition.
    pub earlier: Vec<TransitionId>,
    /// The claims that have been promised a place in this step and, below, those that have given one back.
    pub promised: Vec<TransitionId>,
    pub given_back: Vec<TransitionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Finds a place, and promises it.
    Ask,
    /// Like `Ask`, but joins the waiting line if no place is free.
    AskOrWait,
    /// Says whether the promised key is the one that has been kept.
    Compare,
    Take,
    GiveBack,
    LeaveLine,
}

/// The circumstances in which a piece of the user's Rust runs.
pub struct Occasion<'a, E> {
    /// The transition that it is part of.
    pub transition: Option<&'a Transition>,
    pub event: Option<&'a E>,
    /// The length of the tick, in a `during`. The time that has passed, in an `advance`.
    pub dt: Duration,
    /// What `self.elapsed()` gives, if the code reads it.
    pub elapsed: Duration,
    /// The random stream that the code draws from.
    pub stream: Stream,
    /// The data that the code initialises.
    pub makes: Option<Data>,
}

impl<'a, E> Occasion<'a, E> {
    pub fn new(stream: Stream) -> Self {
        Self {
            transition: None,
            event: None,
            dt: Duration::ZERO,
            elapsed: Duration::ZERO,
            stream,
            makes: None,
        }
    }

    pub(super) fn of(transition: &'a Transition, event: Option<&'a E>) -> Self {
        Self { transition: Some(transition), event, ..Self::new(transition.stream()) }
    }
}

#[derive(Clone, Copy)]
pub enum Data {
    /// A field of a store, by its index.
    Field(StoreId, usize),
    /// The arguments of a state. Its old ones can be read until it is entered.
    Arguments(StateId),
}

/// What an action asks of the chart.
pub enum Effect<E> {
    Raise(E),
    Emit(E),
    Send(E, Option<Duration>),
    /// `cancel!` of the variant with this name.
    Cancel(Text),
    /// `cancel!(deferred ..)` of the variant with this name.
    CancelDeferred(Text),
}

/// Something that the machine does.
pub enum Note<'a, E> {
    Entered(StateId),
    Exited(StateId),
    /// A task has ended, or has failed and will retry.
    Ended(StateId, Ending),
    /// The route is being taken, and its action runs next.
    Taken(Route<'a>),
    Emitted(E),
}

/// The limit that a call ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    Steps,
    Queue,
    Deferred,
    Sent,
}

/// The finer details of a step, which only some worlds need.
pub enum Detail<'a, E> {
    Signalled(Signal),
    /// This `defer` holds the event.
    Deferred(&'a Transition, &'a E),
    /// The state has been exited, which frees the events that it held.
    Released(StateId),
    /// The chart has finished, and drops the events that it stores.
    Finished,
    /// The store's fields are initialised next, followed by `Made`.
    Making(StoreId),
    Made(StoreId),
    /// The route has begun, and its exits come next.
    Begun(Route<'a>),
    /// This transition, one of several taken together, starts its next phase.
    Resumed(TransitionId),
    /// The details that follow concern this event, one of several sensed together.
    Attending(&'a E),
    /// The written guard with this index was false.
    Refused(TransitionId, usize),
    /// This clause holds the route back.
    Held(Route<'a>, TransitionId),
    /// This clause refuses its state.
    Barred(TransitionId),
    /// Until `Chosen`, each child of this `select` is `LeftOut`, `Barred` or `Scored`.
    Choosing(StateId),
    LeftOut(StateId),
    Scored(StateId, f64),
    /// The `select` has chosen. A `winner` equal to the number of children means none, and one more means that the
    /// running child stays.
    Chosen {
        winner: usize,
        margin: f64,
    },
    /// The `during` or `advance` blocks of this state come next.
    During(StateId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    Nothing,
    /// Its [late fields](crate::saved::LateFields) hold placeholders.
    LateFields,
    All,
}
