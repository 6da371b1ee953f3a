#![deny(deprecated)]

use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Noise, Quiet, #[allow(unused_event)] Music }
        state Idle { on Noise => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
