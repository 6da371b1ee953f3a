//! How villagers are put together, and how they differ.

use std::time::Duration;
use walkon::prelude::*;

use super::limbs::{Legs, Tongue};
use super::mind::{Bold, Timid};
use super::quirks::Quirky;
use super::senses::{Ears, Eyes, Stomach};
use super::trade::{Halberd, Sickle, Stall};
use super::world::{GATE, MARKET};
use super::{Body, Event};

/// The most metres a second that anyone of this age walks.
fn top_pace(age: u8) -> f32 {
    1.9 - f32::from(age) / 100.0
}

variants! {
    /// One inhabitant of the village.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub npc Villager {
        context Body;
        events Event;

        params {
            /// In years.
            age: u8 in 16..=80 ~ triangular(25.0);
            /// Walking speed in metres a second. The range sinks with age.
            pace: f32 in top_pace(age) - 0.5..=top_pace(age);
            /// How far it sees, in metres.
            sight: f32 in 50.0..=300.0 ~ normal(170.0, 50.0);
            /// From 0 to 1.
            courage: f32 in 0.0..=1.0 ~ triangular(0.3);
            /// From 0 to 1.
            sociability: f32 in 0.0..=1.0;
            /// How long it works without a break.
            stamina: Duration in 45min..=4h ~ log_uniform;
            /// How long a meal lasts it.
            digestion: Duration in 4h..=7h ~ normal(5h, 40min);
            /// Where it lives, in metres along the road.
            home: f32 in GATE + 100.0..=GATE + 1000.0;
            /// Where it works, in metres along the road.
            workplace: f32 in 150.0..=GATE - 100.0;
            /// The time of day at which it gets up.
            wakes_at: Duration in 4.5h..=6.5h;
            /// The free time before work.
            morning: Duration in 40min..=70min;
            /// The length of its working day.
            shift: Duration in 10h..=12h;
            /// The free time after work.
            evening: Duration in 2.5h..=4.5h;
            /// Whether rain stops its work.
            minds_rain: bool = chance(0.8);
        }
        // Nobody takes work more than half an hour's walk from home.
        require (home - workplace).abs() / pace < 30.0 * 60.0;

        layer senses {
            eyes: Eyes { range: sight };
            ears: Ears { range in 250.0..=500.0 } if chance(if age < 60 { 0.95 } else { 0.5 });
            stomach: Stomach { digestion };
        }
        layer mind {
            nerve: one_of { 1.0 - courage => Timid, courage => Bold { courage } };
            routine: Quirky {
                home,
                workplace,
                wakes_at,
                morning,
                shift,
                evening,
                stamina,
                sociability,
                minds_rain,
                hesitate_on_plan_hungry: chance(0.2),
                give_up_finding_seat_eating: chance(0.15),
                linger_at_tavern: chance(sociability / 2.0),
                linger_on_break: chance(if age < 50 { 0.1 } else { 0.4 }),
                linger_eating: chance(0.15),
            };
        }
        layer limbs {
            legs: Legs { pace };
            tongue: Tongue { sociability } if sociability > 0.25;
        }
        layer livelihood { trade: Sickle; }

        /// Up at dawn, and out in the fields where the wolf roams.
        #[weight(6)] variant Farmer {}

        /// Rises late, works safe behind the gate, and spends long evenings at the tavern.
        #[weight(3)] variant Merchant {
            set workplace = MARKET;
            set wakes_at in 7h..=9h;
            set shift in 7h..=8.5h;
            set evening in 6h..=8h;
            set sociability in 0.4..=1.0;
            replace trade: Stall { price in 3..=6 };
        }

        /// Sleeps until noon, then holds the gate into the night, in any weather and in silence.
        #[weight(1)] variant Watchman {
            set age in 18..=50;
            set courage in 0.7..=1.0;
            set workplace = GATE;
            set wakes_at in 11.5h..=13h;
            set morning in 4h..=4.5h;
            set shift in 8.5h..=9h;
            set evening in 20min..=40min;
            set minds_rain = false;
            require sight > 150.0;
            remove tongue;
            replace nerve: Bold { courage };
            replace trade: Halberd;
        }
    }
}
