use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0;
            load: f32 = one_of { 1 => 0.0, 1 => weight / 2.0 };
        }
    }
}

fn main() {}
