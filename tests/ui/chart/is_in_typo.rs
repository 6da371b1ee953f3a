use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { when is_in!(Alret) => Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
