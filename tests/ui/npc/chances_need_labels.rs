use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            ambidextrous: bool = chance(0.5) && chance(0.1);
        }
    }
}

fn main() {}
