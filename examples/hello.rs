//! Five guards from one chart: each has its own patience, and gives up the chase in its own time.

use std::time::Duration;
use walkon::prelude::*;

enum Event {
    Noise { distance: f32 },
}

statechart! {
    chart Sentry {
        events Event;
        let earshot: f32 = 20.0;
        let patience: Duration = 5s;

        state Watching { on Noise { distance } if *distance < self.earshot => Searching; }
        state Searching { after self.patience => Watching; }
    }
}

variants! {
    npc Guard {
        events Event;
        params {
            earshot: f32 in 10.0..=40.0 ~ normal(25.0, 8.0);
            patience: Duration in 2s..=10s;
        }
        components { brain: Sentry { earshot, patience }; }

        #[weight(3)] variant Recruit {}
        #[weight(1)] variant Veteran { set patience in 20s..=30s; }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for index in 0..5 {
        let mut guard = Guard::spawn(7, index)?; // seed 7 always gives these five
        guard.dispatch(&mut (), &Event::Noise { distance: 18.0 })?;
        guard.tick(&mut (), Duration::from_secs(6))?;

        let searching = guard.brain().is_in(SentryStateId::Searching);
        println!("{:?} {index} still searching: {searching}", guard.variant());
    }
    Ok(())
}
