use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Noise Quiet }
        state Idle { on Noise | Quiet => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
