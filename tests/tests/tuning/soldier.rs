//! An NPC with every kind of draw.

use core::time::Duration;
use walkon::{Tuning, prelude::*};

pub enum Event {
    Fire,
}

statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Ears {
        let range: f32 = 30.0;
        let lazy: bool = false;
        state Listening {}
    }
    #[derive(Clone, Debug, PartialEq)]
    pub chart Pilot {
        events Event;
        let reload: Duration = 2s;
        let grenades: u8 = 0;
        let nerve: u8 = 0;
        state Ready { on Fire => Reloading { self.grenades = 99; } }
        state Reloading { after self.reload => Ready; }
    }
    #[derive(Clone, Debug, PartialEq)]
    pub chart Coward {
        let nerve: u8 = 0;
        state Hiding {}
    }
}

variants! {
    #[derive(Clone, Debug, PartialEq)]
    pub npc Soldier {
        events Event;
        params {
            /// In kilograms.
            #[was(mass)]
            weight: f32 in 60.0..=90.0;
            fitness: f32 in weight / 100.0..=1.5;
            sight: f32 in 20.0..=60.0 ~ normal(40.0, 8.0);
            grenades: u8 in 0..4;
            reload: Duration in 1s..=3s ~ triangular(1500ms);
            luck: f64 in 0.0..=1.0;
            pay: u32 = 12;
            left_handed: bool = chance(0.1);
            armour: f32 = weight * 0.4;
        }
        require luck > 0.5;
        components {
            ears: Ears { range in 10.0..=20.0, lazy: chance(0.2) } if chance(0.9);
            pilot: one_of { 7 => Pilot { reload, grenades, nerve in 5..=9 }, 3 => Coward { nerve in 0..=4 } };
        }
        #[weight(8)] variant Regular {}
        /// Light on its feet.
        #[weight(2)] variant Scout {
            set weight in 60.0..=65.0;
            remove ears;
        }
    }
}

pub fn tuning(file: &str) -> Tuning<Soldier> {
    Tuning::from_toml(file).unwrap_or_else(|error| panic!("{file}: {error}"))
}

pub fn army(tuning: &Tuning<Soldier>) -> Vec<Soldier> {
    tuning.population(7).take(500).map(Result::unwrap).collect()
}
