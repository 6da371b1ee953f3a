use walkon::prelude::*;

statechart! {
    #[was(Cunning)]
    chart Sly {
        events Event { #[was(Struck)] Hit }
        state Calm { #[was(Angry)] on Hit => Wild; }
        state Wild {}
    }
}

variants! {
    #[was(Goblin)]
    npc Orc {}
}

fn main() {}
