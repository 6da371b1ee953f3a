use walkon::prelude::*;

statechart! {
    chart Eyes {
        let range: f32 = 10.0;
        state Open {}
    }
}

variants! {
    npc Guard {
        components { tick: Eyes; }
    }
}

fn main() {}
