//! `#[cfg]` follows this crate's feature. CI tests both settings.
#![deny(warnings)]

use core::time::Duration;

use walkon::prelude::*;

const ON: bool = cfg!(feature = "std");

/// Missing without the feature, so whatever mentions it must really be left out.
#[cfg(feature = "std")]
pub struct Command(&'static str);

type Log = Vec<&'static str>;

statechart! {
    #[cfg_attr(feature = "std", derive(Debug))]
    chart Guard {
        context log: Log;
        events Event {
            Poke,
            #[cfg(feature = "std")] Console(Command),
            #[cfg(feature = "std")] Traced,
        }
        #[cfg(feature = "std")] let prompt: &'static str = Command(">").0;

        state Awake {
            #[cfg(feature = "std")] entry { log.push(self.prompt); }
            #[cfg(feature = "std")] on Poke => { log.push("on"); raise!(Traced); }
            #[cfg(not(feature = "std"))] on Poke => { log.push("off"); raise!(Traced); }
            on Traced => { log.push("traced"); }
            on Console(command) => Asleep { log.push(command.0); }
            #[cfg(feature = "std")] after 1s => Asleep;
            after 2s => Asleep;
        }
        state Asleep { on Poke | Traced => Awake; }
    }

    #[cfg(feature = "std")]
    chart Console {
        events Event;
        after 1ms => { emit!(Console(Command("sleep"))); }
    }
}

variants! {
    npc Watchman {
        context Log;
        events Event;
        params {
            #[cfg(feature = "std")] level: u8 in 1..=1;
            #[cfg(not(feature = "std"))] level: u8 in 0..=0;
        }
        components {
            guard: Guard { #[cfg(feature = "std")] prompt: "$" };
            #[cfg(feature = "std")] console: Console;
        }
        variant Regular {}
        #[cfg(feature = "std")] #[weight(0)] variant Deaf { remove console; }
    }
}

#[test]
fn transitions_blocks_and_events_follow_the_feature() {
    let (mut guard, mut log) = (Guard::new(), Log::new());
    guard.dispatch(&mut log, &Event::Poke).unwrap();
    assert_eq!(log.join(" "), if ON { "> on traced" } else { "off" });
    assert_eq!(guard.next_deadline().unwrap().as_secs(), if ON { 1 } else { 2 });
}

#[test]
fn a_pattern_keeps_its_other_alternatives() {
    let (mut guard, mut log) = (Guard::new(), Log::new());
    guard.tick(&mut log, Duration::from_secs(2)).unwrap();
    assert!(guard.is_in(GuardStateId::Asleep));
    guard.dispatch(&mut log, &Event::Poke).unwrap();
    assert!(guard.is_in(GuardStateId::Awake));
}

#[test]
fn parameters_components_and_variants_follow_the_feature() {
    let (mut watchman, mut log) = (Watchman::spawn(0, 0).unwrap(), Log::new());
    watchman.tick(&mut log, Duration::from_millis(1)).unwrap();
    assert_eq!(log.join(" "), if ON { "$ sleep" } else { "" });
    assert_eq!(watchman.params().level, u8::from(ON));
    assert_eq!(Watchman::VARIANTS.len(), if ON { 2 } else { 1 });
}
