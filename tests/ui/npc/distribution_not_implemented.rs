use walkon::prelude::*;

struct Skewed;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0 ~ Skewed;
        }
    }
}

fn main() {}
