use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            brave: bool = chance!(0.25);
        }
    }
}

fn main() {}
