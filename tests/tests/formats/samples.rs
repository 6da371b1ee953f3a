//! One value that holds every type that walkon saves. The fixtures are saves of it.

use core::time::Duration;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use walkon::difficulty::{Opponent, Picker, Roster};
use walkon::fuzzy::{Band, Latch};
use walkon::neural::Network;
use walkon::prelude::*;
use walkon::steering::{Route, Vehicle, Wander};
use walkon::{Crowd, Genes};

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Clerk {
        semantics statemate synchronous;
        events Order { File(u32), Bell, Close }
        let desk: Option<u32> = None;
        let nearest: f32 = f32::INFINITY;
        // In a binary format this looks like a tag and a value.
        let pair: (u8, u8) = (7, 1);
        let band: Band;
        let whim: Wander = Wander::new(3);
        on Close => Gone;
        on Bell => {}
        state Open {
            history Back;
            after 100ms => {}
            state Idle { on File(number) => Busy(*number) { send!(Bell, 2s); send!(Bell); } }
            state Busy(number: u32) { defer File; after 1s..2s => Idle; }
        }
        final Gone {}
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub npc Office {
        events Order;
        params { floor: u8 in 1..=9; tenant: Option<u8> = None; }
        components { clerk: Clerk; spare: Clerk if chance(0.0); }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Clerks(Crowd<Clerk>);

impl PartialEq for Clerks {
    fn eq(&self, other: &Self) -> bool {
        self.0.rows() == other.0.rows() && self.0.iter().eq(other.0.iter())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub office: Office,
    pub crowd: Clerks,
    pub genes: Genes<Office>,
    pub roster: Roster<Office>,
    pub picker: Picker,
    pub vehicle: Vehicle<Vec2>,
    pub route: Route,
    pub network: Network<1, 1, 1>,
    pub latch: Latch,
    pub band: Band,
}

pub const BEATS: u32 = 12;

/// The first beats of a script that leads from before the start to the finish.
pub fn play(machine: &mut impl Step<(), Event = Order>, beats: u32) {
    for beat in 0..beats {
        match beat {
            0 | 2 | 4 => machine.dispatch(&mut (), &Order::File(beat)),
            10 => machine.dispatch(&mut (), &Order::Close),
            _ => machine.tick(&mut (), Duration::from_millis(u64::from(beat) * 130)),
        }
        .unwrap();
    }
}

pub fn world(beats: u32) -> World {
    let (mut office, mut clerk, mut crowd) = (Office::spawn(1, 2).unwrap(), Clerk::new(), Crowd::new());
    play(&mut office, beats);
    play(&mut clerk, beats);
    let leaver = crowd.insert(Clerk::new());
    crowd.insert(clerk);
    crowd.remove(leaver);
    let genes = Office::genes(u64::MAX, 2).unwrap();
    let opponent = Opponent::new("Åsa", genes.clone(), 0.1 + 0.2).with_measure("range", f64::INFINITY);
    let mut picker = Picker::new(0.7, 7).unwrap();
    if beats % 2 == 1 {
        picker.pick([0.0, 1.0]);
    }
    World {
        office,
        crowd: Clerks(crowd),
        genes,
        roster: [opponent].into_iter().collect(),
        picker,
        vehicle: Vehicle::new(vec2(0.1, 2.0)),
        route: Route::looped(0.3),
        network: Network::from_weights(&[0.1, -0.2, 0.3, 1e-30]).unwrap(),
        latch: Latch::new(),
        band: Band::new(),
    }
}
