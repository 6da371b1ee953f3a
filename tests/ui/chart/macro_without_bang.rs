use walkon::prelude::*;

fn random() -> bool {
    true
}

statechart! {
    chart Orc {
        events Event { Roar }
        state Calm { on Roar if chance(0.5) && random() => Wild { emit(Event::Roar); } }
        state Wild { entry { raise(Roar); } }
    }
}

fn main() {}
