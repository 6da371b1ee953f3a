use walkon::prelude::*;

statechart! {
    chart Guard {
        state Patrol { on done => Idle; state Walking {} }
        state Idle {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
