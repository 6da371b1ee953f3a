use walkon::prelude::*;

statechart! {
    chart Ears {
        events Sound { Bang }
        on Bang => {}
    }
}

variants! {
    npc Guard {
        events Sound;
        inputs Bnag;
        components { ears: Ears; }
    }
}

fn main() {}
