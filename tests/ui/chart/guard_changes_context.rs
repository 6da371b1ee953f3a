use walkon::prelude::*;

statechart! {
    chart Guard {
        context heard: Vec<u32>;
        state Idle { when heard.pop().is_some() => Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut Vec::new());
}
