use walkon::prelude::*;

enum Event {
    Hit,
}

statechart! {
    chart Orc {
        events Event;
        state Idle { defer Hit; }
    }
}

fn main() {
    let _ = Orc::new().dispatch(&mut (), &Event::Hit);
}
