//! An imported chart is a chart like any other: a component, a sub-chart and a base.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Door from scxml "charts/door.scxml" {
        context log: Vec<&'static str>;
        let is_unlocked: bool = false;
        guard has_key = self.is_unlocked;
        action creak { log.push("creak"); }
    }
}

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Cat {
        context log: Vec<&'static str>;
        events DoorEvent;
        on Rattle => { log.push("hiss"); }
    }

    chart Gatehouse {
        context log: Vec<&'static str>;
        state Gate = Door { set is_unlocked = true; }
    }

    chart Haunted from Door {
        context log: Vec<&'static str>;
        add to Closed { after 1s => WideOpen; }
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc House {
        context Vec<&'static str>;
        events DoorEvent;
        components { front: Door; back: Door { is_unlocked: true }; cat: Cat; }
    }
}

#[test]
fn it_runs_inside_an_npc_and_survives_its_save() {
    let (mut house, mut log) = (House::spawn(1, 0).unwrap(), Vec::new());
    house.dispatch(&mut log, &DoorEvent::from_name("open")).unwrap();
    house.tick(&mut log, Duration::from_secs(2)).unwrap();
    assert_eq!(log, ["creak", "hiss"]);

    let mut loaded: House = postcard::from_bytes(&postcard::to_allocvec(&house).unwrap()).unwrap();
    assert_eq!((&loaded, loaded.next_deadline()), (&house, Some(Duration::from_secs(3))));
    loaded.tick(&mut log, Duration::from_secs(3)).unwrap();
    assert!(loaded.back().is_in(DoorStateId::Closed));
}

#[test]
fn it_can_be_a_state_of_another_chart() {
    let (mut gatehouse, mut log) = (Gatehouse::new(), Vec::new());
    gatehouse.dispatch(&mut log, &DoorEvent::Open).unwrap();
    let active: Vec<_> = gatehouse.active().map(GatehouseStateId::name).collect();
    assert_eq!((active, log), (vec!["Gate", "Gate.wide-open"], vec!["creak"]));
}

#[test]
fn another_chart_can_be_derived_from_it() {
    let (mut haunted, mut log) = (Haunted::new(), Vec::new());
    haunted.tick(&mut log, Duration::from_secs(7)).unwrap();
    assert_eq!(log, ["creak", "creak"]);
}
