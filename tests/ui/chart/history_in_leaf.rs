use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { history Resume; after 1s => Resume; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
