use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            brave: bool = chance(25);
        }
    }
}

fn main() {}
