use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0 ~ triangular(50.0);
        }
    }
}

fn main() {}
