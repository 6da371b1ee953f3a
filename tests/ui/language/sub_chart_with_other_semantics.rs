use walkon::prelude::*;

statechart! {
    chart Combat {
        let shots: u8 = 3;
        state Ready {}
    }

    chart Orc {
        semantics statemate;
        state Fighting = Combat;
    }
}

fn main() {
    let _ = Orc::new();
}
