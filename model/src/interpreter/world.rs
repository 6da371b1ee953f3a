//! What the interpreter asks of its user: everything that is Rust, and every draw.

use alloc::vec::Vec;
use core::time::Duration;

use crate::code::{Call, StateId, StoreId};
use crate::name::{Name, Text};
use crate::route::Route;
use crate::task::Ending;
use crate::transition::{Stream, Transition, TransitionId};

/// Stands for the context, the data and the random streams of one machine, and for its host.
///
/// It is not asked about code that has a [`Script`](crate::Script). With other code it gets `is_in`,
/// which is what `is_in!` says of each state.
pub trait World {
    type Event: Clone;

    /// The name of the variant of `event`.
    fn variant<'a>(&'a self, event: &'a Self::Event) -> &'a str;

    /// The event of this name, which has no payload.
    fn event(&self, name: &str) -> Self::Event;

    /// Asks a guard. What it binds must be kept for the calls of the occasion's transition that are
    /// [in its continuation](Call::is_in_continuation), since other guards may be asked before those run.
    fn holds(&mut self, call: &Call, occasion: &Occasion<Self::Event>, is_in: &[bool]) -> bool;

    /// Does `request` to the pool of the claim that is the occasion's transition, and says whether
    /// it has worked. In a world without pools no place is ever free.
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
}

/// What a machine wants of one of its claims. The lists hold clauses of the same chart.
pub struct Request {
    pub deed: Deed,
    /// Whether to ask for the key that a `resume` has kept.
    pub resumes: bool,
    /// The claims whose places the transition would give back.
    pub leaving: Vec<TransitionId>,
    /// Those that have just been checked for the same transition.
    pub earlier: Vec<TransitionId>,
    /// Those that transitions of this step have been promised, and have given back.
    pub promised: Vec<TransitionId>,
    pub given_back: Vec<TransitionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Finds a place, and promises it.
    Ask,
    /// The same, or else joins the line.
    AskOrWait,
    /// Says whether the promised key is the one that has been kept.
    Compare,
    Take,
    GiveBack,
    LeaveLine,
}

/// Why a piece of Rust runs.
pub struct Occasion<'a, E> {
    /// The transition that it is part of.
    pub transition: Option<&'a Transition>,
    pub event: Option<&'a E>,
    /// The length of the tick, in a `during`. The time that has passed, in an `advance`.
    pub dt: Duration,
    /// What `self.elapsed()` gives, if the code reads it.
    pub elapsed: Duration,
    /// What it draws from.
    pub stream: Stream,
    /// The data whose value it gives.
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
    /// The same for `cancel!(deferred ..)`.
    CancelDeferred(Text),
}

/// Something that the machine does.
pub enum Note<'a, E> {
    Entered(StateId),
    Exited(StateId),
    /// A task has ended, or has failed and will retry.
    Ended(StateId, Ending),
    /// Its action comes next.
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
