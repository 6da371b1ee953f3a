//! The machines that these tests record. The tests name lines of this file.

use std::time::Duration;

use walkon::prelude::*;
use walkon::trace::{Recorder, Trace};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Noise(u8),
    Heard,
    Alarm,
    Go,
    Echo,
    Job(u8),
    Spin,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub is_tired: bool,
    pub asked: std::cell::Cell<u32>,
}

impl World {
    /// Answers differently each time, so that a guard that is asked twice shows.
    fn flip(&self) -> bool {
        self.asked.replace(self.asked.get() + 1) % 3 == 2
    }
}

statechart! {
    pub chart Ears {
        events Event;
        on Noise(level) if *level > 3 => { emit!(Heard); }
    }
    #[derive(Debug)]
    pub chart Brain {
        context world: World;
        events Event;
        state Calm { on Heard => Alert; when world.is_tired => Asleep; }
        state Alert { entry { raise!(Go); } on Go => Searching; }
        state Searching { entry { emit!(Alarm); } after 2s => Calm; }
        state Asleep {}
    }
    pub chart Dog {
        events Canine { Whistle, Growl, Bark }
        state Lying { on Whistle => { raise!(Growl); } on Growl => Up { emit!(Bark); } }
        state Up {}
    }
    #[derive(Debug)]
    pub chart Clerk {
        context world: World;
        events Event;
        state Busy { defer Job(_); on Go => Free { send!(Echo, Duration::from_secs(1)); } }
        state Free { on Job(_) => { emit!(Heard); } on Echo => Both; }
        parallel Both {
            state Left { state A { on Go => EndA { emit!(Job(1)); } } final EndA {} }
            state Right {
                state B { on Go => EndB { emit!(Job(2)); } on Echo if world.flip() => B; }
                final EndB {}
            }
            on done => Idle;
        }
        state Idle {
            during { emit!(Echo); }
            on Go if world.flip() => one_of { 1 => Busy, 1 => Free };
            on Spin => Loop;
        }
        state Loop { when true => reenter Loop; }
    }
    #[derive(Debug)]
    pub chart Mate {
        semantics statemate;
        context world: World;
        events Event;
        parallel Both {
            state Left { state A { on Go => B { raise!(Echo); } } state B { after 1s => A; } }
            state Right {
                state C { on Job(n) if *n > 1 => D; }
                state D { on Echo => E; }
                state E { when world.flip() => C; }
            }
        }
    }
    #[derive(Debug)]
    pub chart Clocked {
        semantics statemate synchronous;
        events Event;
        state A { defer Job(_); on Go => B { send!(Echo, Duration::from_secs(2)); } }
        state B { on Job(_) => C; }
        state C { on Echo => A; }
    }
}

variants! {
    pub npc Guard {
        context World;
        events Event;
        mapping Leash for Canine { in Alarm => Whistle; out Bark => Echo; }
        components { ears: Ears; brain: Brain; dog: Dog via Leash; }
    }
    #[derive(Debug)]
    pub npc Office {
        context World;
        events Event;
        components { brain: Brain; clerk: Clerk; mate: Mate; clocked: Clocked; }
    }
}

pub const SECOND: Duration = Duration::from_secs(1);

/// A guard that has started, heard a faint noise and a loud one, and searched for two seconds.
pub fn night(recorder: &mut Recorder) -> Guard {
    let (mut guard, world) = (Guard::spawn(1, 0).unwrap(), &mut World::default());
    guard.dispatch_with(world, &Event::Noise(1), recorder).unwrap();
    guard.tick_with(world, SECOND, recorder).unwrap();
    guard.dispatch_with(world, &Event::Noise(9), recorder).unwrap();
    guard.tick_with(world, 3 * SECOND, recorder).unwrap();
    guard
}

/// Each entry, with its cause spelt out.
pub fn with_causes(trace: &Trace) -> Vec<String> {
    let each = trace.entries.iter().map(|entry| match entry.cause.and_then(|cause| trace.get(cause)) {
        Some(cause) => format!("{entry} <- {cause}"),
        None => entry.to_string(),
    });
    each.collect()
}
