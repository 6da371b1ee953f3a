use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { every 0s => {} }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
