use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { after 1s => Cheating; }
        #[cfg(debug_assertions)]
        state Cheating {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
