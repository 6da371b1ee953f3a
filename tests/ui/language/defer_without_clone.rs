use walkon::prelude::*;

statechart! {
    chart Orc {
        events Event { Hit(u8) }
        state Idle { defer Hit; }
    }
}

fn main() {
    let _ = Orc::new();
}
