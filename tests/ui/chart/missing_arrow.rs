use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Noise }
        state Idle { on Noise -> Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
