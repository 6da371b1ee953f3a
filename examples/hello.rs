//! Five guards from one chart, each with its own nerve.

use std::time::Duration;
use walkon::prelude::*;

statechart! {
    chart Sentry {
        context noise: f32; // what the game lends on each call
        let nerve: f32;
        select Duty { // a decision: the highest score runs
            every 1s => reconsider;
            state Watching { score self.nerve; }
            sequence Investigating { // a task: its steps run in order
                score *noise;
                cooldown 30s;
                state Walking { after 2s..4s => succeed; }
                state Looking { after 3s => succeed; }
            }
        }
    }
}
variants! {
    npc Guard { context f32; components { brain: Sentry { nerve in 0.2..=0.8 }; } }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for index in 0..5 {
        let mut guard = Guard::spawn(7, index)?; // seed 7 always gives these five
        guard.tick(&mut 0.5, Duration::from_secs(3))?;
        println!("guard {index} investigates: {}", guard.is_in(SentryStateId::Investigating));
    }
    Ok(())
}
