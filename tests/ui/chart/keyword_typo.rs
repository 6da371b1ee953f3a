use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { entyr {} }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
