use walkon::prelude::*;

variants! {
    npc Guard {
        #[weight(0)] variant Regular {}
        #[weight(0)] variant Scout {}
    }
}

fn main() {}
