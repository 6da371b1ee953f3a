use walkon::prelude::*;

variants! {
    npc Guard {
        parms { arrows: u8 in 0..=9; }
        variant Scout { set arrows = 3; }
    }
}

fn main() {}
