use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 1s => Dead; }
        final Dead { after 5s => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
