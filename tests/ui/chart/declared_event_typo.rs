use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Noise }
        state Idle { on Nosie => Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
