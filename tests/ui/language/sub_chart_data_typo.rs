use walkon::prelude::*;

statechart! {
    chart Combat {
        let shots: u8 = 3;
        state Ready {}
    }

    chart Orc {
        state Fighting = Combat { set shot = 1; }
    }
}

fn main() {
    let _ = Orc::new();
}
