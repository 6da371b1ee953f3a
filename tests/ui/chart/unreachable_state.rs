#![deny(deprecated)]

use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle {}
        state Alert {}
        #[allow(unreachable_state)]
        state Dancing {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
