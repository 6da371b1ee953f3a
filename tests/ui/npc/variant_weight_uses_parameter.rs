use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            luck: f32 in 0.0..1.0;
        }
        #[weight(luck)] variant Regular {}
    }
}

fn main() {}
