use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            hand: char = one_of { 9 => 'r', -1 => 'l' };
        }
    }
}

fn main() {}
