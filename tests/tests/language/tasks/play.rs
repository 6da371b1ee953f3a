//! Runs a chart and says what it did: `+A` for an entry, `-A` for an exit, and what its code has said.

use std::fmt::Debug;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use walkon::trace::{Note, Watch};
use walkon::{Step, StepError, StepErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize)]
pub enum Event {
    Go,
    Win,
    Lose,
    Scare,
    Calm,
    Said(u32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub open: bool,
    pub danger: bool,
    pub scores: [f32; 3],
    pub number: u32,
    pub me: u32,
    pub beds: walkon::Pool<u32>,
}

/// Declares charts that run in a [`World`] called `cx`, which the caller names so that its code can see it.
macro_rules! charts {
    ($cx:ident: $($(#[$attribute:meta])* $name:ident $(($($parameters:tt)*))? $(from $base:ident)? { $($body:tt)* })*) => {
        walkon::statechart! {$(
            #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            $(#[$attribute])*
            chart $name $(($($parameters)*))? $(from $base)? {
                context $cx: $crate::tasks::play::World;
                events $crate::tasks::play::Event;
                $($body)*
            }
        )*}
    };
}
pub(crate) use charts;

pub trait Subject:
    Step<World, Event = Event> + Clone + Debug + PartialEq + Serialize + DeserializeOwned
{
}

impl<M: Step<World, Event = Event> + Clone + Debug + PartialEq + Serialize + DeserializeOwned> Subject for M {}

pub struct Play<M> {
    pub machine: M,
    pub world: World,
}

#[derive(Clone, Copy)]
enum Call {
    Start,
    Send(Event),
    Tick(u64),
    Stop,
}

impl<M: Subject> Play<M> {
    pub fn new(machine: M) -> Self {
        Self { machine, world: World::default() }
    }

    /// Starts `machine`, which must do `expected`.
    #[track_caller]
    pub fn started(machine: M, expected: &str) -> Self {
        let mut play = Self::new(machine);
        assert_eq!(play.start(), expected);
        play
    }

    /// The same game after a patch.
    pub fn patched<N: Subject>(&self) -> Play<N> {
        let machine = serde_json::from_str(&serde_json::to_string(&self.machine).unwrap()).unwrap();
        Play { machine, world: self.world.clone() }
    }

    pub fn start(&mut self) -> String {
        self.call(Call::Start)
    }

    pub fn send(&mut self, event: Event) -> String {
        self.call(Call::Send(event))
    }

    pub fn tick(&mut self, milliseconds: u64) -> String {
        self.call(Call::Tick(milliseconds))
    }

    pub fn stop(&mut self) -> String {
        self.call(Call::Stop)
    }

    fn call(&mut self, call: Call) -> String {
        let text = serde_json::to_string(&self.machine).unwrap();
        let mut copy: M = serde_json::from_str(&text).unwrap();
        let from_bytes: M = postcard::from_bytes(&postcard::to_allocvec(&self.machine).unwrap()).unwrap();
        assert_eq!(from_bytes, copy, "{text}");
        if self.machine.is_started() {
            assert_eq!(copy, self.machine, "{text}");
        }
        let of_copy = run(&mut copy, &mut self.world.clone(), call);
        let did = run(&mut self.machine, &mut self.world, call);
        assert_eq!(of_copy, did, "{text}");
        did
    }
}

fn run<M: Subject>(machine: &mut M, world: &mut World, call: Call) -> String {
    let (mut did, nowhere) = (Vec::new(), &mut ());
    let host = &mut Watch::new(nowhere, |note: Note<Event>| match note {
        Note::Entered(state) => did.push(format!("+{state}")),
        Note::Exited(state) => did.push(format!("-{state}")),
        Note::Emitted { event: Event::Said(number), .. } => did.push(number.to_string()),
        Note::Emitted { event, .. } => did.push(format!("{event:?}")),
        _ => {}
    });
    let outcome = match call {
        Call::Start => machine.start_with(world, host),
        Call::Send(event) => machine.dispatch_with(world, &event, host),
        Call::Tick(time) => machine.tick_with(world, Duration::from_millis(time), host),
        Call::Stop => machine.stop_with(world, host),
    };
    let error: Option<StepErrorKind> = outcome.as_ref().err().map(StepError::kind);
    did.extend(error.map(|kind| format!("{kind:?}")));
    did.join(" ")
}
