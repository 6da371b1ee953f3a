use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 1s => one_of { 3 => Idle, -1 => Alert }; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
