use walkon::prelude::*;

statechart! {
    chart Combat {
        let shots: u8 = 3;
        state Ready {}
    }

    chart Orc {
        state Fighting = Combat { state Extra {} }
    }
}

fn main() {
    let _ = Orc::new();
}
