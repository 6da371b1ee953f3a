use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { on Noise => Alert; }
        state Alert { on Quiet => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
