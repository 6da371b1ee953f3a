use walkon::prelude::*;

statechart! {
    chart Guard {
        state Idle { let naps: u8 = 0; after 1s => Alert; }
        state Alert { when self.naps > 1 => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
