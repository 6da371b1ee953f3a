use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0;
        }
        variant Scout { set wieght in 60.0..=65.0; }
    }
}

fn main() {
    let _ = Guard::spawn(1, 2).map(|guard| guard.params().weight);
}
