use walkon::prelude::*;

pub enum Event {
    Noise,
    Hit(u32),
}

statechart! {
    chart Brain {
        events Event;
        state Calm { on Hitt(damage) if *damage > 3 => Wild; }
        state Wild { on Noise => Calm; }
    }

    chart Cunning from Brain {}
    chart Sly from Cunning {}

    chart Pack {
        events Event;
        state Leading = Brain;
        state Following = Ears;
        on Noise => Following;
    }

    chart Ears {
        events Event;
        on Nosie => {}
    }
}

fn main() {}
