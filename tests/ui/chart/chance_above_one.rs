use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 1s if chance!(25) => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
