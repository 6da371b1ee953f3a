use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 90.0..=60.0;
        }
    }
}

fn main() {
    let _ = Guard::spawn(1, 2).map(|guard| guard.params().weight);
}
