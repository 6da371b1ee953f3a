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
        variant Blind { remove eye; }
    }
}

fn main() {
    let _ = Guard::spawn_as(GuardVariant::Blind, 1, 2);
}
