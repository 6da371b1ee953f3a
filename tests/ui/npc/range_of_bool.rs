use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            brave: bool in false..=true;
        }
    }
}

fn main() {}
