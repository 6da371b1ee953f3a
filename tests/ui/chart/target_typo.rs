use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Noise }
        state Idle { on Noise => Serching; }
        state Searching {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
