//! Final states and `on done`.

use walkon::prelude::*;

use crate::log::{Log, active};

use Event::*;

statechart! {
    chart Errand {
        context log: Log;
        events Event { Next, Poke }
        on Poke => { log.say("poke"); }
        every 1s => { log.say("beat"); }
        during { log.say("during"); }

        parallel Both {
            on done => Home { log.say("both"); }
            state Quick { final Done { entry { log.say("+Done"); } } }
            state Slow {
                on done => { log.say("slow"); }
                state B1 { on Next => B2; }
                final B2 { entry { log.say("+B2"); } exit { log.say("-B2"); } }
            }
        }
        state Home { on Next => End { raise!(Poke); } }
        final End { entry { log.say("+End"); } exit { log.say("-End"); } }
    }
}

#[test]
fn a_parallel_state_is_done_after_its_last_region() {
    let (mut log, mut chart) = (Log::default(), Errand::new());
    assert_eq!(log.start(&mut chart), "+Done");
    assert_eq!(active!(chart), "Both Quick Done Slow B1");
    assert_eq!(log.send(&mut chart, Next), "+B2 slow -B2 both");
    assert_eq!(active!(chart), "Home");
    assert!(!chart.is_finished());
}

#[test]
fn a_finished_chart_runs_its_exit_and_then_ignores_everything() {
    let (mut log, mut chart) = (Log::default(), Errand::new());
    log.send(&mut chart, Next);
    assert_eq!(log.send(&mut chart, Poke), "poke");
    assert_eq!(log.tick(&mut chart, 1000), "beat during");
    assert_eq!(log.send(&mut chart, Next), "+End -End");
    assert!(chart.is_finished());
    assert_eq!(log.send(&mut chart, Poke), "");
    assert_eq!(log.tick(&mut chart, 5000), "");
    assert_eq!(log.start(&mut chart), "");
    assert_eq!((active!(chart), chart.next_deadline()), ("End".into(), None));
}
