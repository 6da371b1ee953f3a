use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            hand: char = one_of { 'r', 'l' };
        }
    }
}

fn main() {}
