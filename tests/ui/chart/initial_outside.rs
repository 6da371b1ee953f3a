use walkon::prelude::*;

statechart! {
    chart Guard {
        state Calm { initial Alert; state Idle { after 1s => Alert; } }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
