use walkon::prelude::*;

pub enum Event {
    Noise,
    Hit(u32),
    Seen { id: u32 },
}

statechart! {
    chart Guard {
        events Event;
        parallel Awake {
            state Eyes { on Sen { id } if *id > 3 => Alert; }
            state Ears { on Noise => Alert; }
        }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
