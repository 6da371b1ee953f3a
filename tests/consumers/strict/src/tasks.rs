//! Tasks, decisions and claims under the same lints.

use serde::{Deserialize, Serialize};
use walkon::{Pool, statechart};

use crate::language::Order;

/// What a villager can see and share.
#[derive(Debug)]
pub struct Village<'a> {
    /// Who is thinking.
    pub me: u32,
    /// From 0 to 1.
    pub tiredness: f32,
    /// By their distance.
    pub beds: &'a mut Pool<u8>,
}

statechart! {
    /// Goes some way, or gets lost.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Walk(miles: u8) {
        events Order;
        state Moving { restart; on Halt => Lost(self.miles); after 2s => succeed; }
        failure Lost(left: u8) {}
    }

    /// Sleeps when it is tired.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Villager {
        context village: Village<'_>;
        events Order;
        select Living {
            every 1s => reconsider;
            margin 0.25;
            resume Back;
            on Carry => Cowering;
            state Idle { score 0.01; after 9s => one_of no_repeat { 1 => Idle, 2 => Sleep }; }
            sequence Sleep {
                score village.tiredness;
                claim bed: u8 in village.beds by village.me if *bed < 9 best -f32::from(*bed);
                cooldown 20s on failure;
                state Going = Walk(self.bed) {
                    retry 3 after 500ms..1s;
                    on done(Lost(left)) if *left > 3 => fail;
                }
                state Lying {
                    requires village.tiredness > 0.0 else Going;
                    commit for 5s;
                    after 5min => succeed;
                }
            }
        }
        state Cowering { after 3s => Back; }
    }
}
