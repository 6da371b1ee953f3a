use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 9s..5s => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
