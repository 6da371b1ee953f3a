use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            height: f32 in 1.5..=2.0
            weight: f32 in 60.0..=90.0;
        }
    }
}

fn main() {
    let _ = Guard::spawn(1, 2).map(|guard| guard.params().weight);
}
