//! An NPC whose components have every kind of data.

use core::time::Duration;
use serde::{Deserialize, Serialize};
use walkon::{Tuning, prelude::*};

pub enum Event {
    Hit,
}

type Metres = f32;
const PATIENCE: u8 = 4;

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Brain {
        events Event;
        /// How long a hit stuns.
        ///
        /// Not for designers.
        #[was(stun)]
        let reel: Duration = 2s;
        let rest: Duration = self.reel * 2;
        let nap: Duration = self.rest * 2;
        let sight: Metres = 0.1;
        let brave: bool;
        let patience: u8 = PATIENCE;
        let hits: u32 = 0;
        let name: String;
        state Calm { on Hit => Reeling { self.hits += 1; } }
        state Reeling { let groans: u8 = 1; after self.reel => Calm; }
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Veteran from Brain {
        set reel = 1s;
        let scars: u8 = self.patience + 1;
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Walk(to: i32) {
        let steps: i32 = self.to * 10;
        let speed: f64 = 1.0;
        state Going {}
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Ride {
        let speed: f64 = 4.0;
        state Going {}
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Radio {
        let channel: u8 = 1;
        let range: u16 = 100;
        state On {}
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub npc Guard {
        events Event;
        params { sight: f32 in 20.0..=60.0; }
        components {
            #[was(mind)]
            brain: Brain { sight };
            legs: one_of { 1 => Walk(to: 3), 1 => Ride { speed in 4.0..=6.0 } };
            spare: none later Radio;
        }
        variant Private {}
        variant Captain { add radio: Radio { range: 500 }; }
        variant Sergeant { replace brain: Veteran { patience: 9 }; remove legs; }
    }
}

pub fn tuning(file: &str) -> Tuning<Guard> {
    Tuning::from_toml(file).unwrap_or_else(|error| panic!("{file}: {error}"))
}

/// One of `variant`, who rides or does not.
pub fn guard(tuning: &Tuning<Guard>, variant: GuardVariant, rides: bool) -> Guard {
    let mut guards = (0..100).map(|index| tuning.spawn_as(variant, 7, index).unwrap());
    guards.find(|guard| matches!(guard.legs(), Some(GuardLegs::Ride(_))) == rides).unwrap()
}

pub fn brain(guard: &Guard) -> &BrainData {
    let GuardBrain::Brain(brain) = guard.brain() else { panic!("{guard:?}") };
    brain.data()
}

pub fn veteran(guard: &Guard) -> &VeteranData {
    let GuardBrain::Veteran(brain) = guard.brain() else { panic!("{guard:?}") };
    brain.data()
}

pub fn walk(guard: &Guard) -> &WalkData {
    let Some(GuardLegs::Walk(legs)) = guard.legs() else { panic!("{guard:?}") };
    legs.data()
}

pub fn ride(guard: &Guard) -> &RideData {
    let Some(GuardLegs::Ride(legs)) = guard.legs() else { panic!("{guard:?}") };
    legs.data()
}
