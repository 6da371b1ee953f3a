//! The townsfolk, who choose by need and by the hour.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use super::{Event, walk::Walk};
use crate::world::Cx;

const NAMES: [&str; 12] =
    ["Ada", "Bram", "Cora", "Dirk", "Edda", "Finn", "Gwen", "Hal", "Isa", "Joss", "Kit", "Lise"];
/// One for each house of a street.
const SURNAMES: [&str; 20] = [
    "Ash", "Brook", "Cole", "Dyer", "Elder", "Frost", "Glover", "Hart", "Ives", "Joiner", "Kemp", "Lamb",
    "Mason", "Nash", "Oakes", "Pike", "Reed", "Stone", "Thorn", "Webb",
];

statechart! {
    /// Makes the body's needs grow.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Needs {
        context cx: Cx<'_>;
        entry { (cx.body.thirst, cx.body.boredom) = (random!(0.0..0.25), random!(0.0..0.5)); }
        every 5s staggered => {
            cx.body.thirst = (cx.body.thirst + 0.002).min(0.7);
            cx.body.boredom = (cx.body.boredom + 0.01).min(0.7);
        }
    }

    /// Does what is needed most.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Life(bedtime: f32, speed: f32) {
        context cx: Cx<'_>;
        events Event;

        select Living {
            every 2s staggered => reconsider;
            margin 0.2;
            resume Back;
            on Shout => Cowering;

            sequence Resting {
                score 0.2;
                state GoingHome = Walk(cx.home(), self.speed);
                state AtHome { after 10s..30s => succeed; }
            }
            sequence Sleeping {
                score if cx.town.is_between(self.bedtime, 6.0) { 1.0 } else { 0.0 };
                claim bed: Vec2 in cx.beds() by cx.me;
                cooldown 10s on failure;
                state ToBed = Walk(self.bed, self.speed);
                state Lying {}
            }
            sequence Drinking {
                score if cx.town.is_between(17.0, 23.0) { cx.body.boredom } else { 0.0 };
                claim stool: Vec2 in cx.street().stools by cx.me best -cx.distance(*stool);
                cooldown 10s on failure;
                state ToStool = Walk(self.stool, self.speed);
                state Sitting { commit; after 15s..25s => succeed { cx.body.boredom = 0.0; } }
            }
            sequence FetchingWater {
                score cx.body.thirst;
                cooldown 1min on failure;
                after 1min => fail;
                state ToWell = Walk(cx.well(), self.speed);
                state Queuing { always => Drawing; }
                state Drawing {
                    claim bucket: () in cx.street().bucket by cx.me else Queuing;
                    commit;
                    after 3s => succeed { cx.body.thirst = 0.0; }
                }
            }
        }
        state Cowering { after 2s..4s => Back; }
    }
}

variants! {
    /// What the people of one house have in common.
    #[derive(Clone, Serialize, Deserialize)]
    pub npc Family {
        params { surname: &'static str from SURNAMES unique; bedtime: f32 in 21.0..=23.0; }
    }

    /// One of the townsfolk.
    #[derive(Clone, Serialize, Deserialize)]
    pub npc Townie {
        context Cx<'_>;
        events Event;
        given { family: FamilyParams; }
        params {
            name: &'static str from NAMES;
            bedtime: f32 in family.bedtime - 0.5..=family.bedtime + 0.5;
            speed: f32 in 1.0..=1.8;
        }
        components { needs: Needs; life: Life(bedtime: bedtime, speed: speed); }

        variant Commoner {}
        #[count(1)] variant Mayor { set bedtime = 23.9; }
    }
}
