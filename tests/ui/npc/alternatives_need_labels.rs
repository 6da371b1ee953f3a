use walkon::prelude::*;

statechart! {
    chart Eyes {
        let range: f32 = 10.0;
        state Open {}
    }
}

variants! {
    npc Guard {
        components { eyes: one_of { 1 => Eyes { range: 5.0 }, 1 => Eyes }; }
    }
}

fn main() {}
