use walkon::prelude::*;

pub struct Mood(pub u32);

statechart! {
    chart Guard {
        let mood: Mod = Mood(0);
        state Idle { entry { self.mood.0 += 1; } }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
