use walkon::prelude::*;

statechart! {
    chart Guard {
        state Hunt {
            history Resume;
            state Search { after 1s => Chase(7); }
            state Chase(target: u32) { after 1s => Rest; }
        }
        state Rest { after 1s => Resume; }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
