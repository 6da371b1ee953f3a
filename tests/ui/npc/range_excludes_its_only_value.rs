use walkon::prelude::*;

variants! {
    npc Guard {
        params {
            reload: core::time::Duration in 1s..1000ms;
        }
    }
}

fn main() {}
