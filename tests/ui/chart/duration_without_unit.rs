use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 5 => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
