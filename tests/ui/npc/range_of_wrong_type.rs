use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            arrows: u8 in 0..=2.5;
        }
    }
}

fn main() {}
