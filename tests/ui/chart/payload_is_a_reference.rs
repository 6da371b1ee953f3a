use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Hit(u32) }
        state Idle { on Hit(damage) if damage > 5 => {} }
    }
}

fn main() {}
