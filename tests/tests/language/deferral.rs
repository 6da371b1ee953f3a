//! `defer`.

use walkon::{StepErrorKind, prelude::*};

use crate::log::{Log, active};
use crate::support::{Event, Event::*, under};

under!(Clerk: scxml, StepClerk: statemate, SlowClerk: statemate synchronous => {
    context log: Log;
    limits { deferred: 4 }
    state Busy { defer G; defer Job(n) if *n > 0; on E => Idle { raise!(F); } }
    state Idle {
        on F => { log.say("raised"); }
        on G => { log.say("g"); }
        on Job(n) if *n < 10 => { log.say(n); }
        on Job(n) if *n >= 10 => Busy { log.say(n); }
    }
});

/// What each clerk says to `batches` of events, with time to work after each.
fn clerks(batches: &[&[Event]]) -> [String; 3] {
    fn run(mut chart: impl Step<Log, Event = Event>, batches: &[&[Event]]) -> String {
        let mut log = Log::default();
        for batch in batches {
            chart.dispatch_all(&mut log, batch).unwrap();
            (0..6).for_each(|_| chart.tick(&mut log, Default::default()).unwrap());
            log.say("|");
        }
        log.take()
    }
    [run(Clerk::new(), batches), run(StepClerk::new(), batches), run(SlowClerk::new(), batches)]
}

#[test]
fn events_return_in_order_of_arrival_after_the_raised_ones() {
    assert_eq!(clerks(&[&[Job(1), G, Job(0), Job(2)], &[E]]), ["| raised 1 g 2 |"; 3]);
}

#[test]
fn an_event_that_is_deferred_again_keeps_its_place() {
    let said = clerks(&[&[Job(10), Job(11), Job(12)], &[E], &[Job(1)], &[E], &[E], &[E]]);
    assert_eq!(said[..2], ["| raised 10 | | raised 11 | raised 12 | raised 1 |"; 2]);
    // The step that takes a job leaves `Idle`, whose reaction therefore does not run.
    assert_eq!(said[2], "| 10 | | 11 | 12 | raised 1 |");
}

#[test]
fn an_event_is_kept_when_its_state_is_left_in_the_same_step() {
    assert_eq!(clerks(&[&[Job(1), E]]), ["raised 1 |"; 3]);
}

#[test]
fn one_too_many_is_an_error_and_the_rest_are_kept() {
    fn check(mut chart: impl Step<Log, Event = Event>) {
        let mut log = Log::default();
        let error = chart.dispatch_all(&mut log, &[1, 2, 3, 4, 5].map(Job)).unwrap_err();
        assert_eq!((error.kind(), error.dropped_events()), (StepErrorKind::DeferredFull, 1));
        assert_eq!(log.send(&mut chart, E), "raised 1 2 3 4");
    }
    check(Clerk::new());
    check(StepClerk::new());
}

#[test]
fn a_flood_of_deferred_events_does_not_crowd_out_a_transition() {
    let (mut chart, mut events) = (StepClerk::new(), vec![G; 100]);
    events.push(E);
    let error = chart.dispatch_all(&mut Log::default(), &events).unwrap_err();
    assert_eq!((error.kind(), active!(chart).as_str()), (StepErrorKind::DeferredFull, "Idle"));
}

under!(Office: scxml, StepOffice: statemate => {
    context log: Log;
    parallel Open {
        on E => Closed;
        state Desk { defer Job; state Tray { on Job(1) => { log.say("inner"); } } }
        state Door { on Job(2) => { log.say("region"); } }
        state Phone { defer Job(3); }
    }
    state Closed { on Job(n) => { log.say(n); } }
});

#[test]
fn only_what_nothing_handles_is_deferred_and_only_once() {
    fn run(mut chart: impl Step<Log, Event = Event>) -> [String; 4] {
        [Job(1), Job(2), Job(3), E].map(|event| Log::default().send(&mut chart, event))
    }
    assert_eq!([run(Office::new()), run(StepOffice::new())], [["inner", "region", "", "3"]; 2]);
}

statechart! {
    chart Counter {
        semantics statemate;
        context count: u32;
        events Knock { Tap }
        state Away { defer Tap; after 1s => Home; }
        state Home { on Tap => { *count += 1; } }
    }
}

#[test]
fn events_of_no_size_are_told_apart() {
    let (mut chart, mut count) = (Counter::new(), 0);
    chart.dispatch_all(&mut count, &[Knock::Tap; 3]).unwrap();
    chart.tick(&mut count, crate::log::ms(1000)).unwrap();
    assert_eq!(count, 3);
}
