use walkon::prelude::*;

statechart! {
    chart Orc {
        events Event { Ring }
        state Idle { on Ring => { send!(Ring, 1s, 2s); } }
    }
}

fn main() {
    let _ = Orc::new();
}
