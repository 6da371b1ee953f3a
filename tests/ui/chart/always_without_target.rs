use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { always => {} }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
