//! Five guards from one chart, each with its own patience.

use std::time::Duration;
use walkon::prelude::*;

statechart! {
    chart Sentry {
        events Event { Noise }
        let patience: Duration;
        state Watching { on Noise => Searching; }
        state Searching { after self.patience => Watching; }
    }
}
variants! {
    npc Guard {
        events Event;
        params { patience: Duration in 2s..=10s; }
        components { brain: Sentry { patience }; }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for index in 0..5 {
        let mut guard = Guard::spawn(7, index)?; // seed 7 always gives these five
        guard.dispatch(&mut (), &Event::Noise)?;
        guard.tick(&mut (), Duration::from_secs(6))?;
        println!("guard {index} is still searching: {}", guard.is_in(SentryStateId::Searching));
    }
    Ok(())
}
