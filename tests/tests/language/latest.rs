//! `defer latest` and `cancel!(deferred ..)`.

use walkon::prelude::*;
use walkon::trace::Recorder;

use crate::log::Log;
use crate::support::{Event, Event::*, under};

under!(Cook: scxml, StepCook: statemate, SlowCook: statemate synchronous => {
    context log: Log;
    limits { deferred: 3 }
    state Busy { defer latest Job | G; on E => Idle; on F => { cancel!(deferred Job(n) if *n > 5); } }
    state Idle { on Job(n) => { log.say(n); } on G => { log.say("g"); } }
});

/// What `chart` says to `events`, with time to work after each.
fn said(mut chart: impl Step<Log, Event = Event>, events: &[Event]) -> String {
    let mut log = Log::default();
    for event in events {
        chart.dispatch(&mut log, event).unwrap();
        (0..5).for_each(|_| chart.tick(&mut log, Default::default()).unwrap());
    }
    log.take()
}

fn cooks(events: &[Event]) -> [String; 3] {
    [said(Cook::new(), events), said(StepCook::new(), events), said(SlowCook::new(), events)]
}

#[test]
fn only_the_newest_of_each_variant_returns_in_its_order_of_arrival() {
    assert_eq!(cooks(&[Job(1), G, Job(2), G, G, Job(3), Job(4), E]), ["g 4"; 3]);
}

#[test]
fn cancel_drops_the_deferred_events_that_match() {
    assert_eq!(cooks(&[Job(9), G, F, E]), ["g"; 3]);
    assert_eq!(cooks(&[Job(1), G, F, E]), ["1 g"; 3]);
}

#[test]
fn a_flood_in_one_step_leaves_the_newest() {
    let mut events = Vec::from_iter((0..=200).map(Job));
    events.insert(1, G);
    events.push(E);
    assert_eq!(Log::default().send_all(&mut StepCook::new(), &events), "g 200");
}

under!(Relay: scxml, StepRelay: statemate, SlowRelay: statemate synchronous => {
    context log: Log;
    state First { defer Job | G; on E => Second; on F => Third { cancel!(deferred Job(1)); } }
    state Second { defer latest Job; defer G; on E => Third; }
    state Third { on Job(n) => { log.say(n); } on G => { log.say("g"); } }
});

#[test]
fn events_that_return_are_thinned_or_cancelled_too() {
    let relays = |last: &[Event]| {
        let events = &[&[Job(1), G, Job(2), G], last].concat();
        [said(Relay::new(), events), said(StepRelay::new(), events), said(SlowRelay::new(), events)]
    };
    assert_eq!(relays(&[E, E]), ["g 2 g"; 3]);
    assert_eq!(relays(&[F]), ["g 2 g"; 3]);
}

statechart! {
    chart Desks {
        context log: Log;
        events Event;
        parallel Open {
            on G => Shut;
            state Early { state Holding { defer Job(1); on E => Gone; } state Gone {} }
            state Late { defer latest Job; }
        }
        state Shut { on Job(n) => { log.say(n); } }
    }

    chart Words {
        context log: Log;
        events Event;
        state Busy {
            defer latest @ Job(_) if *latest != Job(0);
            on E => Idle { send!(Job(7)); send!(G); cancel!(deferred @ Job(_) if *deferred == Job(7)); }
        }
        state Idle { on Job(n) => { log.say(n); } on G => { log.say("g"); } }
    }

    chart Tidy { events Event; on E => { cancel!(deferred _); } }
}

#[test]
fn an_older_event_that_returns_does_not_replace_a_newer_one() {
    assert_eq!(said(Desks::new(), &[Job(1), Job(2), E, G]), "2");
    assert_eq!(said(Desks::new(), &[Job(1), Job(2), Job(3), G]), "1 3");
}

#[test]
fn latest_and_deferred_are_still_names() {
    assert_eq!(said(Words::new(), &[Job(1), Job(0), Job(2), E]), "1 2 g");
}

#[test]
fn a_trace_puts_a_reaction_down_to_the_event_that_was_kept() {
    let (mut cook, log, recorder) = (Cook::new(), &mut Log::default(), &mut Recorder::new(100));
    cook.dispatch_all_with(log, &[Job(9), F, Job(9), Job(9), E], recorder).unwrap();
    let entries = &recorder.trace().entries;
    let deferrals =
        Vec::from_iter(entries.iter().filter(|entry| entry.to_string().contains("defer latest Job | G")));
    assert_eq!((deferrals.len(), entries.back().unwrap().cause), (3, Some(deferrals[2].id)));
}

#[test]
fn diagrams_say_what_was_written() {
    assert!(Cook::diagram().mermaid().to_string().contains("defer latest Job"));
    assert!(Cook::diagram().scxml().to_string().contains("defer latest Job | G"));
    assert!(Tidy::diagram().scxml().to_string().contains("cancel!(deferred _)"));
}
