use walkon::prelude::*;

pub struct Body(pub u32);

statechart! {
    chart Guard {
        context body: Bdoy;
        state Idle { entry { body.0 += 1; } after 1s => Idle; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut Body(0));
}
