//! What an error says about a loop. The tests name lines of this file.

use core::time::Duration;

use walkon::StepError;
use walkon::prelude::*;

#[derive(Clone, Debug)]
enum Event {
    Go,
    Ping,
    Pong,
}

statechart! {
    chart Torn {
        context holds: bool;
        events Event;
        state Idle { on Go => Mood; }
        state Mood {
            when *holds => Fight;
            when *holds => Flee;
            state Fight {}
            state Flee {}
        }
    }
    chart Apart {
        events Event;
        parallel Both {
            state Left { state A { on Ping => B; on Go => { raise!(Ping); } } state B { on Pong => A; } }
            state Right { on Ping => { raise!(Pong); } on Pong => { raise!(Ping); } }
        }
    }
    chart Rivals {
        events Event;
        parallel Both {
            state Left { on Go => Over; }
            state Right { on Go if false => Over; }
        }
        state Over { always if true => Both { raise!(Go); } }
    }
    chart Mate {
        semantics statemate;
        events Event;
        state A { on Go | Ping => B { raise!(Pong); } }
        state B { on Pong => one_of { 0 => B, 1 => A } { raise!(Ping); } }
    }
    chart Long {
        limits { steps: 2 }
        state A { always => B; }
        state B { always => C; }
        state C { always => D; }
        state D {}
    }
    chart Server { events Event; state Up { on Go | Ping => { emit!(Pong); } } }
    chart Client { events Event; on Pong => { emit!(Ping); } }
    chart Flood { events Event; on Go => { emit!(Ping); emit!(Ping); } }
    chart Buzzer { let period: Duration = 0s; state On { every self.period => {} } }
}

variants! {
    npc Rally { events Event; limits { steps: 5 } components { server: Server; client: Client; } }
    npc Narrow { events Event; limits { queue: 1 } components { flood: Flood; } }
    npc Restless { limits { steps: 5 } components { buzzer: Buzzer; } }
    npc Doubter { context bool; events Event; limits { steps: 5 } components { mind: Torn; } }
    npc Club { events Event; components { rally: Rally; } }
}

impl Default for Rally {
    fn default() -> Self {
        Self::spawn(0, 0).unwrap()
    }
}

fn on_go(mut machine: impl Step<bool, Event = Event>) -> String {
    machine.dispatch(&mut true, &Event::Go).unwrap_err().to_string()
}

#[track_caller]
fn assert_names(message: &str, transitions: &str) {
    assert_eq!(message.split_once("instant, ").unwrap().1.split_once(": break").unwrap().0, transitions);
}

#[test]
fn an_endless_loop_names_its_transitions() {
    assert_eq!(
        on_go(Torn::new()),
        "`Torn` in state `Fight` took more than 256 steps at one instant, \
         repeating `Mood when .. => Fight` (line 21), `Mood when .. => Flee` (line 22): \
         break the loop, or raise `limits { steps }`; dropped 0 events"
    );
    assert_names(&on_go(Apart::new()), "repeating `Right on Pong` (line 31), `Right on Ping` (line 31)");
    assert_names(
        &on_go(Rivals::new()),
        "repeating `Left on Go => Over` (line 37), `Over always if .. => Both` (line 40)",
    );
    assert_names(
        &on_go(Mate::new()),
        "repeating `A on Go | Ping => B` (line 45), `B on Pong => A` (line 46)",
    );
}

#[test]
fn a_chain_that_is_only_too_long_is_not_said_to_repeat() {
    assert_names(
        &Long::new().start(&mut ()).unwrap_err().to_string(),
        "ending with `A always => B` (line 50), `B always => C` (line 51), `C always => D` (line 52)",
    );
}

#[test]
fn an_error_names_the_owner_of_the_limit() {
    let rally = "the NPC `Rally` took more than 5 steps at one instant, the last from `Client` (slot `client`): \
                 break the loop, which a trace shows, or raise the NPC's `limits { steps }`; dropped 1 event";
    assert_eq!(on_go(Rally::spawn(0, 0).unwrap()), rally);
    assert_eq!(
        on_go(Narrow::spawn(0, 0).unwrap()),
        "the NPC `Narrow` overfilled a queue of 1 events, the last from `Flood` (slot `flood`): \
         queue fewer at once, or raise the NPC's `limits { queue }`; dropped 2 events"
    );
    assert_eq!(
        Restless::spawn(0, 0).unwrap().tick(&mut (), Duration::from_secs(1)).unwrap_err().to_string(),
        "the NPC `Restless` took more than 5 steps at one instant, the last from `Buzzer` (slot `buzzer`) in state \
         `On`: break the loop, which a trace shows, or raise the NPC's `limits { steps }`; dropped 0 events and 1s \
         of the tick"
    );
    let charts = on_go(Doubter::spawn(0, 0).unwrap());
    assert!(
        charts.starts_with("`Torn` (slot `mind` of `Doubter`) in state `Fight` took more than 256"),
        "{charts}"
    );
    assert!(on_go(Club::spawn(0, 0).unwrap()).starts_with("the NPC `Rally` took more than 5 steps"));
}

/// From 128 bytes, clippy warns of every function of a game that returns one.
#[test]
fn an_error_stays_small() {
    assert!(size_of::<StepError>() <= 96, "{}", size_of::<StepError>());
}
