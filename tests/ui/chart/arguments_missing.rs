use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 1s => Chase; }
        state Chase(target: u32) {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
