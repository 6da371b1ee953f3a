use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0 ~ nromal(75.0, 5.0);
        }
    }
}

fn main() {}
