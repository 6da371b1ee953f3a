//! Endless loops and full queues.

use core::time::Duration;

use walkon::StepErrorKind::{EndlessLoop, QueueFull};
use walkon::prelude::*;

use crate::log::{Log, ms};

use Event::*;

statechart! {
    chart Tight {
        context log: Log;
        events Event { Flood(u8), Drop(u8), Echo, Spin }
        limits { steps: 4, queue: 2 }
        let period: Duration = 0s;
        on Drop(n) => { log.say(n); }
        on Echo => { raise!(Echo); }
        state A {
            when log.flag => B { log.say("b"); }
            on Flood(count) => Wet {
                for n in 0..*count {
                    raise!(Drop(n));
                }
            }
            on Spin => Waiting;
        }
        state B { when log.flag => A { log.say("a"); } }
        state Wet { entry { log.say("+Wet"); } }
        state Waiting { after 10ms => Spinning; }
        state Spinning { every self.period => { log.say("spin"); } }
    }
}

#[test]
fn a_guarded_cycle_is_an_error_and_the_chart_goes_on() {
    let (mut log, mut chart) = (Log::default(), Tight::new());
    log.flag = true;
    let error = chart.dispatch(&mut log, &Drop(1)).unwrap_err();
    assert_eq!(log.take(), "b a b a b");
    assert_eq!((error.kind(), error.machine(), error.state()), (EndlessLoop, "Tight", Some("B")));
    assert_eq!(
        error.to_string(),
        "`Tight` in state `B` took more than 4 steps at one instant, \
         repeating `A when .. => B` (line 21), `B when .. => A` (line 29): \
         break the loop, or raise `limits { steps }`; dropped 1 event"
    );
    log.flag = false;
    assert_eq!(log.send(&mut chart, Drop(2)), "2");
}

#[test]
fn an_event_that_raises_itself_is_an_error() {
    let (mut log, mut chart) = (Log::default(), Tight::new());
    let error = chart.dispatch(&mut log, &Echo).unwrap_err();
    assert_eq!((error.kind(), error.state(), error.dropped_events()), (EndlessLoop, Some("A"), 1));
    assert_eq!(log.send(&mut chart, Drop(2)), "2");
}

#[test]
fn a_full_queue_completes_the_transition_and_drops_what_waits() {
    assert_eq!(Log::default().send(&mut Tight::new(), Flood(2)), "+Wet 0 1");

    let (mut log, mut chart) = (Log::default(), Tight::new());
    let error = chart.dispatch(&mut log, &Flood(5)).unwrap_err();
    assert_eq!((error.kind(), error.state(), error.dropped_events()), (QueueFull, Some("Wet"), 5));
    assert_eq!(log.send(&mut chart, Drop(9)), "+Wet 9");
}

#[test]
fn a_timer_that_never_waits_drops_the_rest_of_the_tick() {
    let (mut log, mut chart) = (Log::default(), Tight::new());
    log.send(&mut chart, Spin);
    let error = chart.tick(&mut log, ms(25)).unwrap_err();
    assert_eq!((error.kind(), error.state(), error.dropped_time()), (EndlessLoop, Some("Spinning"), ms(15)));
    assert_eq!(log.take(), "spin spin spin");
    chart.data_mut().period = ms(10);
    assert_eq!(log.tick(&mut chart, 15), "spin spin");
}

#[test]
fn steps_are_counted_per_instant_so_a_long_tick_is_no_error() {
    let (mut log, mut chart) = (Log::default(), Tight::with(TightData { period: ms(1) }));
    log.send(&mut chart, Spin);
    assert_eq!(log.tick(&mut chart, 1010), ["spin"; 1000].join(" "));
}

#[test]
fn the_default_limits_are_256_steps_and_32_events() {
    statechart! {
        chart Loose {
            context left: u32;
            events Event;
            when *left > 0 => { *left -= 1; }
            on Flood(count) => {
                for _ in 0..*count {
                    raise!(Echo);
                }
            }
        }
    }
    let run =
        |mut steps, events| Loose::new().dispatch(&mut steps, &Flood(events)).map_err(|error| error.kind());
    assert_eq!([run(256, 32), run(257, 0), run(0, 33)], [Ok(()), Err(EndlessLoop), Err(QueueFull)]);
}
