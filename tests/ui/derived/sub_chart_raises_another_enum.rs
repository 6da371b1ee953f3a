use walkon::prelude::*;

statechart! {
    chart Bell {
        events Sound { Ring }
        state Hanging { every 1s => { emit!(Ring); } }
    }

    chart Tower {
        events Event { Ring }
        state Standing = Bell { on Ring => {} }
    }
}

fn main() {}
