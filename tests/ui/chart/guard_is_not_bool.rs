use walkon::prelude::*;

statechart! {
    chart Guard {
        let ammo: u8 = 3;
        state Idle { when self.ammo => Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
