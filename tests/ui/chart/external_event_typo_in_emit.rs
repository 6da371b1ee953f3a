use walkon::prelude::*;

pub enum Event {
    Noise,
    Hit(u32),
    Seen { id: u32 },
}

statechart! {
    chart Guard {
        events Event;
        state Idle { entry { emit!(Nosie); } }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
