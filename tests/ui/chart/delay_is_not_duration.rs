use walkon::prelude::*;

statechart! {
    chart Guard {
        let wait: f32 = 1.0;
        state Idle { after self.wait => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
