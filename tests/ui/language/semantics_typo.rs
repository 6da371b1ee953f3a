use walkon::prelude::*;

statechart! {
    chart Orc {
        semantics statemat;
        state Idle {}
    }
}

fn main() {
    let _ = Orc::new();
}
