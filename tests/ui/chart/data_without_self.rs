use walkon::prelude::*;

statechart! {
    chart Tap {
        let pour: core::time::Duration = 2s;
        let cups: u8;
        state Open { after pour => Shut { cups += 1; } }
        state Shut { let drips: u8; when drips > 3 => Open; }
    }
}

fn main() {}
