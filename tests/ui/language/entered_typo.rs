use walkon::prelude::*;

statechart! {
    chart Orc {
        state Idle { on entered(Idel) => {} }
    }
}

fn main() {
    let _ = Orc::new();
}
