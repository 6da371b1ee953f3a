use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0;
            armour: f32 = weight * 0.4;
        }
        variant Knight { set weight = 70.0 + armour; }
    }
}

fn main() {}
