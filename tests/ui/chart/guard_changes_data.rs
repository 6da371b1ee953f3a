use walkon::prelude::*;

statechart! {
    chart Guard {
        let heard: Vec<u32>;
        state Idle { when self.heard.pop().is_some() => Alert; }
        state Alert {}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
