//! `send!` and `cancel!`.

use core::time::Duration;

use walkon::{StepErrorKind, prelude::*};

use crate::log::{Log, ms};
use crate::support::{Event, Event::*, under};

under!(Alarm: scxml, StepAlarm: statemate => {
    context log: Log;
    limits { sent: 3 }
    on Job(n) => { log.say(n); }
    on F => { cancel!(Job(n) if *n > 1); }
    state Setting { on E => Set { send!(Job(2), 200ms); send!(Job(1), 100ms); send!(Job(0)); } }
    state Set { after 200ms => { log.say("timer"); } on E => { send!(Job(9), 1s); } on G => End; }
    final End {}
});

fn set<M: Step<Log, Event = Event>>(mut chart: M) -> (M, Log) {
    let mut log = Log::default();
    assert_eq!(log.send(&mut chart, E), "");
    (chart, log)
}

#[test]
fn sent_events_outlive_their_state_and_follow_timers() {
    let (mut chart, mut log) = set(Alarm::new());
    assert_eq!(chart.next_deadline(), Some(Duration::ZERO));
    assert_eq!(log.tick(&mut chart, 0), "0");
    assert_eq!(chart.next_deadline(), Some(ms(100)));
    assert_eq!(log.frames(&mut chart, 3), ["1", "timer 2", ""]);
}

#[test]
fn under_statemate_they_share_a_step_with_timers() {
    let (mut chart, mut log) = set(StepAlarm::new());
    assert_eq!(log.frames(&mut chart, 3), ["0 1", "2 timer", ""]);
}

#[test]
fn cancelling_drops_those_that_match() {
    let (mut chart, mut log) = set(Alarm::new());
    log.send(&mut chart, F);
    assert_eq!(log.tick(&mut chart, 1000), "0 1 timer");
}

#[test]
fn one_too_many_is_an_error_and_the_rest_arrive() {
    let (mut chart, mut log) = set(Alarm::new());
    let error = chart.dispatch(&mut log, &E).unwrap_err();
    assert_eq!((error.kind(), error.dropped_events()), (StepErrorKind::SentFull, 1));
    assert_eq!(log.tick(&mut chart, 5000), "0 1 timer 2");
}

#[test]
fn finishing_drops_them_all() {
    let (mut chart, mut log) = set(Alarm::new());
    log.send(&mut chart, G);
    assert_eq!(chart.next_deadline(), None);
    assert_eq!(log.tick(&mut chart, 1000), "");
}

under!(Juggler: scxml, StepJuggler: statemate => {
    context log: Log;
    entry { send!(Job(1), 7ms); send!(Job(2), 11ms); }
    on Job(n) => { log.say(n); send!(Job(*n), ms(u64::from(*n) * 13)); }
    every 25ms => { log.say("beat"); }
});

#[test]
fn the_frame_rate_does_not_change_the_trace() {
    fn check<M: Step<Log> + Default>() {
        let run = |frames: u32| {
            let (mut chart, mut log) = (M::default().seeded(3), Log::default());
            (0..frames).for_each(|_| chart.tick(&mut log, ms(1000) / frames).unwrap());
            (log.take(), chart.next_deadline())
        };
        assert!(run(1).0.matches('2').count() >= 25);
        assert_eq!([run(8), run(50), run(1000)], [run(1), run(1), run(1)]);
    }
    check::<Juggler>();
    check::<StepJuggler>();
}

statechart! {
    chart Pulse {
        context log: Log;
        events Event;
        on E => { log.say("e"); send!(E); }
        on F => { send!(F, Duration::ZERO); }
    }
}

#[test]
fn without_a_delay_it_comes_once_per_tick_and_with_a_delay_of_zero_at_once() {
    let (mut chart, mut log) = (Pulse::new(), Log::default());
    log.send(&mut chart, E);
    assert_eq!(log.frames(&mut chart, 3), ["e"; 3]);
    log.send(&mut chart, F);
    assert_eq!(chart.tick(&mut log, ms(1)).unwrap_err().kind(), StepErrorKind::EndlessLoop);
}
