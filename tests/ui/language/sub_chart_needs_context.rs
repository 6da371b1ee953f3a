use walkon::prelude::*;

statechart! {
    chart Combat {
        context shots: u8;
        state Ready { entry { *shots += 1; } }
    }

    chart Orc {
        state Fighting = Combat;
    }
}

fn main() {
    let _ = Orc::new();
}
