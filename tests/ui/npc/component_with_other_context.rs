use walkon::prelude::*;

struct Body;
struct Cart;

statechart! {
    chart Wheels {
        context cart: Cart;
        state Rolling {}
    }
}

variants! {
    npc Guard {
        context Body;
        components { wheels: Wheels; }
    }
}

fn main() {}
