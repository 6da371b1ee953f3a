use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { always => Alert; }
        state Alert { always => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
