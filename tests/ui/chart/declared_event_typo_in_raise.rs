use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Noise }
        state Idle { entry { raise!(Nosie); } }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
