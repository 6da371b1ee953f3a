use walkon::prelude::*;

statechart! {
    chart Guard {
        context health: u32;
        state Idle { entry { *health += 1; } }
    }
}

fn main() {
    let _ = Guard::new().start(&mut String::new());
}
