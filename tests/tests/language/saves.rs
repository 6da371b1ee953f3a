//! Sub-charts and deferred, sent and sensed events across a save.

use std::fmt::Debug;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use walkon::prelude::*;

use crate::log::{Log, active};
use crate::npcs::{Court, FRAMES, ORDERS, Page};
use crate::support::{Event, Event::*};

pub fn reload<T: Serialize + DeserializeOwned + PartialEq + Debug>(machine: &T) -> T {
    let text: T = serde_json::from_str(&serde_json::to_string(machine).unwrap()).unwrap();
    let binary: T = postcard::from_bytes(&postcard::to_allocvec(machine).unwrap()).unwrap();
    assert_eq!([&text, &binary], [machine; 2]);
    binary
}

#[test]
fn an_npc_that_is_loaded_at_every_frame_does_the_same() {
    let (mut court, mut log) = (reload(&Court::spawn(0, 0).unwrap()), Log::default());
    log.send_all(&mut court, &ORDERS[..3]);
    for (frame, expected) in FRAMES.into_iter().enumerate() {
        court = reload(&court);
        assert_eq!(log.tick(&mut court, 100), expected);
        if frame == 0 {
            log.send(&mut court, ORDERS[3]);
        }
    }
}

/// A page with a deferred and a sent event, and an event and a signal to sense.
fn busy_page() -> Page {
    let (mut page, mut log) = (Page::new(), Log::default());
    for job in 1..=3 {
        log.send(&mut page, Job(job));
        log.tick(&mut page, 100);
    }
    log.send(&mut page, E);
    page
}

#[test]
fn the_fixtures_open_and_continue() {
    let read = |version, extension| {
        let folder = env!("CARGO_MANIFEST_DIR");
        std::fs::read(format!("{folder}/fixtures/format-{version}/stored-events.{extension}")).unwrap()
    };
    let page = busy_page();
    let [texts, binaries] = ["json", "postcard"].map(|extension| [read(1, extension), read(2, extension)]);
    assert_eq!(serde_json::to_vec(&page).unwrap(), texts[1], "a new layout needs a new format version");
    assert_eq!(postcard::to_allocvec(&page).unwrap(), binaries[1], "a new layout needs a new format version");
    let texts = texts.map(|text| serde_json::from_slice::<Page>(&text).unwrap());
    for mut loaded in texts.into_iter().chain(binaries.map(|binary| postcard::from_bytes(&binary).unwrap())) {
        assert_eq!(loaded, page);
        assert_eq!(Log::default().frames(&mut loaded, 6), ["back", "", "2", "back", "", "3"]);
    }
}

statechart! {
    #[derive(Serialize)]
    chart Shipped { events Event; state Busy { defer Job; } }

    #[derive(Deserialize)]
    chart Eager {
        context log: Log;
        events Event;
        state Busy { on Job(n) => { log.say(n); } state Deep { defer G; } }
    }

    #[derive(Debug, Deserialize)]
    chart Cramped { events Event; limits { deferred: 1 } state Busy { defer Job; } }

    #[derive(Deserialize)]
    chart Plain { state Busy {} }
}

fn shipped() -> String {
    let mut chart = Shipped::new();
    chart.dispatch_all(&mut (), &[Job(1), Job(2)]).unwrap();
    serde_json::to_string(&chart).unwrap()
}

#[test]
fn events_return_when_a_patch_stops_their_state_deferring() {
    let mut chart: Eager = serde_json::from_str(&shipped()).unwrap();
    assert_eq!(Log::default().tick(&mut chart, 0), "1 2");
}

#[test]
fn a_chart_that_defers_nothing_skips_them() {
    assert_eq!(active!(serde_json::from_str::<Plain>(&shipped()).unwrap()), "Busy");
}

#[test]
fn more_than_fit_are_refused() {
    let error = serde_json::from_str::<Cramped>(&shipped()).unwrap_err().to_string();
    assert!(
        error.starts_with("the save has more `deferred` events than the 1 that `Cramped` can hold"),
        "{error}"
    );
}
