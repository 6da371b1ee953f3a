use walkon::prelude::*;

statechart! {
    chart Guard {
        state Chase(target: u32) {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
