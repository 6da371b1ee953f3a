use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 1s => Alert; }
        state Alert { state Idle {} }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
