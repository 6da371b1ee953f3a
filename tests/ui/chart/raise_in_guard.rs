use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Noise }
        state Idle { when { raise!(Noise); true } => Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
