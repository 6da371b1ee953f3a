use walkon::prelude::*;

statechart! {
    chart Ears {
        events Sound { Bang }
        on Bang => {}
    }
}

enum Event { Shot }

variants! {
    npc Guard {
        events Event;
        mapping Loud { in Shot => _; }
        components { ears: Ears via Loud; }
    }
}

fn main() {}
