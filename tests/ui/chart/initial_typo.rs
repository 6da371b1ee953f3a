use walkon::prelude::*;

statechart! {
    chart Guard {
        initial Idel;
        state Idle {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
