//! Machines are plain values.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::formats::load;
use crate::log::ms;

statechart! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    chart Blinker {
        let rate: u8;
        state Off { after 1s => On; }
        state On { let ticks: u8 = 0; during { self.ticks += 1; } after 1s => Off; }
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    chart Flicker { state Lit { every 100ms..900ms => {} } }
}

variants! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    npc Lamp {
        params { rate: u8 in 1..=9; }
        components { bulb: one_of { 1 => Blinker { rate }, 1 => Flicker }; spare: Flicker if chance(0.5); }
    }
}

#[test]
fn a_copy_replays_the_same_frames() {
    for mut lamp in Lamp::population(1).take(10).map(Result::unwrap) {
        let mut snapshot = lamp;
        lamp.tick(&mut (), ms(3300)).unwrap();
        assert_ne!(lamp, snapshot);
        snapshot.tick(&mut (), ms(3300)).unwrap();
        assert_eq!(HashSet::from([lamp, snapshot, load(&lamp)]).len(), 1);
    }
}

#[test]
fn states_that_were_left_leave_no_mark_on_equality_or_the_hash() {
    let (mut blinker, mut seen) = (Blinker::new(), HashSet::new());
    for _ in 0..40 {
        blinker.tick(&mut (), ms(500)).unwrap();
        seen.insert(blinker);
    }
    assert_eq!(seen.len(), 4);
}
