//! Steps until stable, or one step per tick.

use core::time::Duration;

use walkon::{StepErrorKind, prelude::*};

use crate::log::{Log, active, ms};
use crate::support::{Event::*, under};

under!(Relay: statemate, SlowRelay: statemate synchronous => {
    context log: Log;
    limits { queue: 3 }
    state A { on E => B { raise!(F); } }
    state B { entry { log.say("+B"); } on F => C; }
    state C { entry { log.say("+C"); } }
});

#[test]
fn an_asynchronous_chart_steps_until_it_is_stable() {
    assert_eq!(Log::default().send(&mut Relay::new(), E), "+B +C");
}

#[test]
fn a_synchronous_chart_steps_once_per_tick() {
    let (mut chart, mut log) = (SlowRelay::new(), Log::default());
    assert_eq!(log.send(&mut chart, E), "");
    assert_eq!(chart.next_deadline(), Some(Duration::ZERO));
    assert_eq!(log.frames(&mut chart, 3), ["+B", "+C", ""]);
    assert_eq!(chart.next_deadline(), None);
}

#[test]
fn too_many_events_between_ticks_are_refused() {
    let (mut chart, mut log) = (SlowRelay::new(), Log::default());
    let error = chart.dispatch_all(&mut log, &[E, G, G, G, G]).unwrap_err();
    assert_eq!((error.kind(), error.dropped_events()), (StepErrorKind::QueueFull, 2));
    assert_eq!(log.frames(&mut chart, 2), ["+B", "+C"]);
}

under!(Clock: statemate, SlowClock: statemate synchronous => {
    context log: Log;
    parallel P {
        state L { state A { after 1s => B; } state B {} }
        state R { state C { after 1s if is_in!(A) => D; } state D {} }
        state Beat { every 400ms => { log.say("beat"); } }
    }
});

#[test]
fn timers_that_are_due_together_share_a_step() {
    let (mut fast, mut slow, mut log) = (Clock::new(), SlowClock::new(), Log::default());
    assert_eq!([log.tick(&mut fast, 1000), active!(fast)], ["beat beat", "P L B R D Beat"]);
    assert_eq!([log.tick(&mut slow, 1000), active!(slow)], ["beat", "P L B R D Beat"]);
    assert_eq!([fast.next_deadline(), slow.next_deadline()], [Some(ms(200)); 2]);
}

under!(Echo: statemate, SlowEcho: statemate synchronous => {
    context log: Log;
    limits { steps: 3 }
    during { log.say("during"); }
    on E => { log.say("e"); raise!(E); }
    state A { on F => End; }
    final End {}
});

#[test]
fn a_chart_that_never_settles_is_an_error_unless_it_is_synchronous() {
    let (mut slow, mut log) = (SlowEcho::new(), Log::default());
    log.send(&mut slow, E);
    assert_eq!(log.frames(&mut slow, 5), ["e during"; 5]);
    assert_eq!(Echo::new().dispatch(&mut log, &E).unwrap_err().kind(), StepErrorKind::EndlessLoop);
}

#[test]
fn a_finished_chart_takes_no_more_steps() {
    let (mut fast, mut slow, mut log) = (Echo::new(), SlowEcho::new(), Log::default());
    log.send(&mut fast, F);
    log.send(&mut slow, F);
    assert_eq!(log.tick(&mut slow, 1), "");
    assert_eq!(
        [log.send(&mut fast, E), log.tick(&mut fast, 1), log.send(&mut slow, E), log.tick(&mut slow, 1)],
        [""; 4]
    );
    assert_eq!(slow.next_deadline(), None);
}
