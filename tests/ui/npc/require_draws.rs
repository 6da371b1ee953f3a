use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0;
        }
        require weight > 70.0 || chance(0.1);
    }
}

fn main() {}
