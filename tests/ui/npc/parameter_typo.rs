use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0;
            armour: f32 = wieght * 0.4;
        }
    }
}

fn main() {}
