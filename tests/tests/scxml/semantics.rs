//! The rules in which SCXML differs from a written chart.

use walkon::prelude::*;

use crate::log::{Log, active};

statechart! {
    chart Ear from scxml "tests/scxml/charts/descriptors.scxml" {
        context log: Log;
        action head { log.say("head") }
        action hurt { log.say("hurt") }
        action any { log.say("any") }
    }

    chart Order from scxml "tests/scxml/charts/order.scxml" {
        context log: Log;
        action load { log.say("load") }
        action enter { log.say("+outer") }
        action leave { log.say("-outer") }
        action initial { log.say("initial") }
        action fallback { log.say("fallback") }
        action first { log.say("+first") }
        action second { log.say("+second") }
    }

    chart Job from scxml "tests/scxml/charts/done.scxml" {
        context log: Log;
        action left { log.say("left") }
        action right { log.say("right") }
        action job { log.say("job") }
        action bye { log.say("bye") }
    }
}

#[test]
fn descriptors_match_whole_parts_of_a_name() {
    let (mut ear, mut log) = (Ear::new(), Log::default());
    let names = ["hit.head", "hit.head.left", "hit.heady", "hit", "fall.far", "hitch", "hits", ""];
    let heard = names.map(|name| log.send(&mut ear, EarEvent::from_name(name)));
    assert_eq!(heard, ["head", "head", "hurt", "hurt", "hurt", "hurt", "any", "any"]);
}

#[test]
fn the_catch_all_gives_way_to_an_event_called_other() {
    assert_eq!(EarEvent::from_name("other"), EarEvent::Other);
    assert_eq!(EarEvent::from_name("unheard.of"), EarEvent::Other2);
    assert_eq!([EarEvent::HitArm, EarEvent::Other2].map(EarEvent::name), ["hit.arm", "*"]);
}

#[test]
fn transitions_are_external_unless_they_say_otherwise() {
    let (mut chart, mut log) = (Order::new(), Log::default());
    assert_eq!(log.start(&mut chart), "load");
    assert_eq!(log.send(&mut chart, OrderEvent::Wake), "+outer initial +second");
    assert_eq!(log.send(&mut chart, OrderEvent::Inside), "+first");
    assert_eq!(log.send(&mut chart, OrderEvent::Around), "-outer +outer +second");
}

#[test]
fn a_history_acts_only_when_it_remembers_nothing() {
    let (mut chart, mut log) = (Order::new(), Log::default());
    assert_eq!(log.send(&mut chart, OrderEvent::Back), "load +outer fallback +first");
    assert_eq!(log.send(&mut chart, OrderEvent::Around), "-outer +outer +second");
    assert_eq!(log.send(&mut chart, OrderEvent::Out), "-outer");
    assert_eq!(log.send(&mut chart, OrderEvent::Back), "+outer +second");
}

#[test]
fn a_parallel_state_is_done_after_its_last_region() {
    let (mut job, mut log) = (Job::new(), Log::default());
    assert_eq!(log.send(&mut job, JobEvent::Right), "right");
    assert_eq!(active!(job), "job left unnamed1 right right.done");
    assert_eq!(log.send(&mut job, JobEvent::Left), "left job bye");
    assert!(job.is_finished());
}

#[test]
fn regions_that_finish_together_are_done_first() {
    assert_eq!(Log::default().send(&mut Job::new(), JobEvent::Both), "left right job bye");
}
