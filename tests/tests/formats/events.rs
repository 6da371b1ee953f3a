//! Stored events and signals, in every format and across patches.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;
use walkon::{Nanos, NoEvents};

use crate::format::{ALL, Format, assert_round_trip};

const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Serialize, Deserialize)]
enum Call {
    Ring(String),
}

statechart! {
    #[derive(Serialize)]
    chart OldKettle from scxml "charts/kettle-1.scxml";

    #[derive(Deserialize)]
    chart Kettle from scxml "charts/kettle-2.scxml";

    #[derive(Serialize)]
    chart OldSmith {
        events OldJob { Shoe { size: u8 }, Rest }
        state Busy { defer Shoe; defer Rest; }
    }

    #[derive(Deserialize)]
    chart Smith {
        context done: Vec<u8>;
        events Job { Nail, Rest, Shoe { size: u8 } }
        state Busy {
            on Shoe { size } => { done.push(*size); }
            on Rest => { done.push(0); }
            state Forging { defer Nail; }
        }
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Idler { state Busy {} }

    #[derive(Serialize)]
    chart Porter {
        events Call;
        let tips: u8 = 4;
        state Busy { on Ring(name) if name.is_empty() => { send!(Ring("later".into()), 1s); } defer Ring; }
    }

    #[derive(Deserialize)]
    chart PromptPorter { events Call; let tips: u8; state Busy {} }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Beacon {
        semantics statemate synchronous;
        state Dark { after 9s => Broken; after 1s => Lit; }
        state Lit {}
        state Broken {}
    }

    #[derive(Deserialize)]
    chart RetimedBeacon {
        semantics statemate synchronous;
        state Dark { after 5s => Lit; every 7s => {} after 9s => Broken; }
        state Lit {}
        state Broken {}
    }
}

variants! {
    #[derive(Serialize)]
    npc Inn { events Call; components { porter: Porter; cat: Idler; } }

    #[derive(Deserialize)]
    npc QuietInn { events Call; components { cat: Idler; } }
}

#[test]
fn an_scxml_chart_gains_an_event() {
    let mut old = OldKettle::new();
    old.tick(&mut (), SECOND).unwrap();
    for format in ALL {
        let mut kettle: Kettle = format.convert(&old);
        kettle.tick(&mut (), 2 * SECOND).unwrap();
        assert_eq!(kettle.state(), Some(KettleState::Hot), "{format:?}");
    }
}

#[test]
fn a_declared_enum_is_reordered() {
    let mut old = OldSmith::new();
    old.dispatch_all(&mut (), &[OldJob::Shoe { size: 7 }, OldJob::Rest]).unwrap();
    for format in ALL {
        let mut done = Vec::new();
        format.convert::<Smith>(&old).tick(&mut done, SECOND).unwrap();
        assert_eq!(done, [7, 0], "{format:?}");
    }
}

#[test]
fn a_declared_enum_that_was_saved_by_number_still_loads() {
    let save = b"\x03\x06format\x01\x06active\x01\x01\x04Busy\x08deferred\x01\x01\x04Busy\x01\x02\x07";
    let mut done = Vec::new();
    Format::Postcard.read::<Smith>(save).unwrap().tick(&mut done, SECOND).unwrap();
    assert_eq!(done, [7]);
}

#[test]
fn a_declared_enum_is_removed() {
    let mut old = OldSmith::new();
    old.dispatch(&mut (), &OldJob::Rest).unwrap();
    for format in ALL {
        assert!(format.convert::<Idler>(&old).is_in(IdlerStateId::Busy), "{format:?}");
    }
}

#[test]
fn events_are_skipped_with_the_backlog_or_the_slot_that_held_them() {
    let mut inn = Inn::spawn(1, 1).unwrap();
    inn.dispatch_all(&mut (), &[Call::Ring("Ann".into()), Call::Ring(String::new())]).unwrap();
    assert!(serde_json::to_string(&inn).unwrap().contains("Ann"));
    for format in ALL {
        let porter: PromptPorter = format.convert(inn.porter());
        assert_eq!((porter.data().tips, porter.next_deadline()), (4, None), "{format:?}");
        assert_eq!(format.convert::<QuietInn>(&inn).cat(), inn.cat(), "{format:?}");
    }
}

#[test]
fn a_timer_that_is_due_but_not_yet_sensed_is_kept() {
    let mut beacon = Beacon::new();
    beacon.start(&mut ()).unwrap();
    // The first half of a tick. In an NPC, another component's error can end one here.
    beacon.elapse(Nanos::new(1_000_000_000));
    beacon.fire_with(&mut (), &mut |_: NoEvents| {}).unwrap();
    assert!(beacon.is_in(BeaconStateId::Dark));
    assert_round_trip(&ALL, &beacon);

    let sorted = serde_json::from_value(serde_json::to_value(&beacon).unwrap()).unwrap();
    for mut retimed in ALL.map(|format| format.convert::<RetimedBeacon>(&beacon)).into_iter().chain([sorted])
    {
        retimed.tick(&mut (), Duration::ZERO).unwrap();
        assert!(retimed.is_in(RetimedBeaconStateId::Lit));
    }
}
