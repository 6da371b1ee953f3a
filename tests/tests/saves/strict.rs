//! The code generated for saves passes the strictest lints.
#![deny(warnings, clippy::pedantic)]

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::formats::assert_round_trip;

statechart! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Tidy {
        let pace: f32;
        state Day {
            deep history Again;
            after 5s => Night(1);
            state Walk { let steps: u8 = 0; every 1s..2s => { self.steps += 1; } }
        }
        state Night(hours: u8) { when self.hours > 0 => Again; }
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Empty {}
}

variants! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    npc Neat {
        params { pace: f32 in 0.0..1.0; name: String = String::from("Ann"); }
        require pace > 0.5 && !name.is_empty();
        require size_of::<u8>() == 1;
        components { legs: one_of { 1 => Tidy { pace }, 1 => Empty } if chance(0.9); rest: Empty; }
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    npc Nobody {}
}

#[test]
fn they_round_trip() {
    assert_round_trip(&Neat::spawn(1, 1).unwrap());
    assert_round_trip(&Nobody::spawn(1, 1).unwrap());
}
