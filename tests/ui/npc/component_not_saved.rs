use walkon::prelude::*;

statechart! {
    chart Ears {
        events Sound { Bang }
        on Bang => {}
    }
}

variants! {
    #[derive(serde::Serialize, serde::Deserialize)]
    npc Guard {
        events Sound;
        components { ears: Ears; }
    }
}

fn main() {}
