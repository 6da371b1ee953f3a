use walkon::prelude::*;

statechart! {
    chart Eyes {
        let range: f32 = 10.0;
        state Open {}
    }
}

variants! {
    npc Guard {
        layer sensors { eyes: Eyes; }
        variant Scout { replace ears: Eyes; }
    }
}

fn main() {}
