walkon::statechart! {
    #[derive(serde::Deserialize)]
    chart Walk(to: u8) { let speed: u8; }
    chart Stand { let ease: u8; }

    chart Missing { state Go = Walk; }
    chart Surplus { state Go = Walk(1, 2); }
    chart Unwanted { state Go = Stand(1); }
    chart Named { state Go = Walk(to: 1); }
    chart Set { state Go = Walk { set to = 1; } }
    chart WrongType { state Go = Walk("well"); }
    chart SetInDerived from Walk { set to = 1; }
    chart GivenToBase from Walk(1) {}
    chart Defaulted(to: u8 = 1) {}
    chart Twin(to: u8) { let to: u8; }
    #[derive(Default)]
    chart Derives(to: u8) {}
}

walkon::variants! {
    #[derive(serde::Deserialize)]
    npc Lacking { components { legs: Walk { to: 1 }; } }
    #[derive(serde::Deserialize)]
    npc Misspelt { components { legs: Walk(too in 0..9); } }
    npc NoParameter { components { legs: Walk(to: 1, speed in 2..4); } }
    npc NoParameters { components { legs: Stand(ease in 1..3); } }
    npc Unnamed { components { legs: Walk(1); } }
    npc TooFew { components { legs: Run(to: 1); } }
}

walkon::statechart! { chart Run(to: u8, pace: u8) {} }

fn main() {}
