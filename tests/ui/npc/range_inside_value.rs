use walkon::prelude::*;

#[derive(Default)]
pub struct Pricing {
    pub base: f32,
    pub greed: f32,
}

statechart! {
    chart Trader { let rules: Pricing; }
}

variants! {
    npc Keeper {
        components { trade: Trader { rules: Pricing { base: 1.0, greed in 4.0..=9.0 } }; }
    }
}

fn main() {}
