use walkon::prelude::*;

enum Event {}
enum Sound { Bang }

statechart! {
    chart Ears {
        events Sound;
        state Listening { on Bang => Listening; }
    }
}

variants! {
    npc Guard {
        events Event;
        components { ears: Ears; }
    }
}

fn main() {}
