use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 1s => [Walking, Running]; }
        parallel Alert {
            state Legs { state Walking {} state Running {} }
            state Eyes {}
        }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
