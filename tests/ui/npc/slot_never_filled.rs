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
        components { ears: none; }
    }
}

fn main() {}
