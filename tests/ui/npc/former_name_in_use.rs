use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            weight: f32 in 60.0..=90.0;
            #[was(weight)] mass: f32 in 50.0..=70.0;
        }
    }
}

fn main() {}
