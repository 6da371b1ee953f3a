//! `<send>` and `<cancel>`.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::log::Log;

statechart! {
    #[derive(Serialize, Deserialize)]
    chart Clock from scxml "tests/scxml/charts/sends.scxml" {
        context log: Log;
        action ring { log.say("ring") }
        action soon { log.say("soon") }
        action now { log.say("now") }
        action first { log.say("first") }
    }
}

#[test]
fn sent_events_arrive_when_due() {
    let (mut clock, mut log) = (Clock::new(), Log::default());
    assert_eq!(log.start(&mut clock), "first");
    assert_eq!([0, 249, 1, 1249, 1].map(|time| log.tick(&mut clock, time)), ["now", "", "soon", "", "ring"]);
}

#[test]
fn a_delay_may_be_in_days() {
    let (mut clock, mut log) = (Clock::new(), Log::default());
    assert_eq!(log.tick(&mut clock, 36 * 3_600_000 - 1), "first now soon ring");
    assert_eq!(log.tick(&mut clock, 1), "first");
}

#[test]
fn cancelling_spares_the_other_sends() {
    let (mut clock, mut log) = (Clock::new(), Log::default());
    assert_eq!(log.send(&mut clock, ClockEvent::Hush), "first");
    assert_eq!(log.tick(&mut clock, 2000), "now soon");
}

#[test]
fn a_save_keeps_what_was_sent() {
    let (mut clock, mut log) = (Clock::new(), Log::default());
    assert_eq!(log.tick(&mut clock, 1000), "first now soon");
    let mut loaded: Clock = serde_json::from_str(&serde_json::to_string(&clock).unwrap()).unwrap();
    assert_eq!([499, 1].map(|time| log.tick(&mut loaded, time)), ["", "ring"]);
}
