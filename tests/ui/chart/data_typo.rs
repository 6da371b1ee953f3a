use walkon::prelude::*;

statechart! {
    chart Guard {
        let patience: u8 = 3;
        state Idle { entry { self.patiense -= 1; } }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
