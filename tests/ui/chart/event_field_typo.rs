use walkon::prelude::*;

pub enum Event {
    Noise,
    Hit(u32),
    Seen { id: u32 },
}

statechart! {
    chart Guard {
        events Event;
        state Idle { on Seen { idd } if *idd > 3 => Alert { println!("{idd}"); } }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
