//! All of it inside an NPC.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::log::{Log, ms};
use crate::support::{Event, Event::*};

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Errand {
        semantics statemate synchronous;
        context log: Log;
        events Event;
        let pace: core::time::Duration = 1s;
        state Free { on Job(n) => Running(*n); }
        state Running(job: u8) { defer Job; after self.pace => Free { log.say(self.job); send!(G, 250ms); } }
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Page {
        semantics statemate synchronous;
        context log: Log;
        state Serving = Errand {
            set pace = 200ms;
            on exited(ServingRunning) if is_in!(ServingFree) => { log.say("back"); }
            on G => { emit!(F); }
        }
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Lord {
        semantics statemate;
        context log: Log;
        events Event;
        state Asleep { on E => Awake { log.say("woke"); send!(G); } }
        state Awake { on F => { log.say("thanks"); } on G => { log.say("yawn"); } }
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub npc Court {
        context Log;
        events Event;
        components { page: Page; lord: Lord; }
    }
}

pub const ORDERS: [Event; 4] = [E, F, Job(1), Job(2)];
pub const FRAMES: [&str; 10] = ["yawn", "", "1", "back", "", "2 thanks", "back", "", "thanks", ""];

#[test]
fn components_step_defer_and_send_on_the_shared_clock() {
    let (mut court, mut log) = (Court::spawn(0, 0).unwrap(), Log::default());
    // `F` shares a step with `E`, so it gets no thanks.
    assert_eq!(log.send_all(&mut court, &ORDERS[..3]), "woke");
    assert_eq!(court.next_deadline(), Some(ms(0)));
    assert_eq!(log.tick(&mut court, 100), FRAMES[0]);
    log.send(&mut court, ORDERS[3]);
    assert_eq!(log.frames(&mut court, 9), FRAMES[1..]);
}

statechart! {
    chart Quiet {
        semantics statemate;
        context jobs: u32;
        events Event;
        state Busy { defer Job; after 1s => Idle { send!(Job(1)); send!(G, 1s); cancel!(G); } }
        state Idle { on Job => { *jobs += 1; } }
    }

    chart Outer { semantics statemate; context jobs: u32; state Inner = Quiet; }

    chart Slow {
        semantics statemate synchronous;
        context jobs: u32;
        events Event;
        on Job => { *jobs += 10; }
    }
}

variants! {
    npc Pair { context u32; events Event; components { outer: Outer; slow: Slow; } }
}

#[test]
fn nothing_allocates() {
    let mut jobs = 0;
    let counted = allocation_counter::measure(|| {
        let mut pair = Pair::spawn(0, 0).unwrap();
        pair.dispatch_all(&mut jobs, &[Job(1), Job(2)]).unwrap();
        (0..3).for_each(|_| pair.tick(&mut jobs, ms(1000)).unwrap());
    });
    assert_eq!((counted.count_total, jobs), (0, 13));
}
