use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            gold: u32 in 0..=1000 ~ log_uniform;
        }
    }
}

fn main() {}
