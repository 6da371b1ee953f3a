use walkon::prelude::*;

pub enum Event {
    Noise,
    Hit(u32),
    Seen { id: u32 },
}

statechart! {
    chart Guard {
        events Evnet;
        state Idle { on Noise => Alert; on Hit(_) => Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
