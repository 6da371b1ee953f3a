use walkon::prelude::*;

pub enum Event {
    Noise,
    Hit(u32),
    Seen { id: u32 },
}

statechart! {
    chart Guard {
        events Event;
        state Idle { on Hit(damage) if *damage > 0.5 => Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
