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
        mapping Loud for Sound { in Shot => Bnag; }
        components { ears: Ears via Loud; }
    }
}

fn main() {}
