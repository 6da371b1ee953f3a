//! Charts in one module, from one call and from two, that use the same names inside.

use core::time::Duration;

use walkon::prelude::*;

statechart! {
    chart Door {
        events Event { Use }
        let wait: Duration = 1s;
        state Shut { on Use => Open; }
        state Open { state Wide { after self.wait => Shut; } }
    }
    chart Gate {
        events Event;
        let wait: Duration = 2s;
        state Shut { on Use => Open; }
        state Open { state Wide { after self.wait => Shut; } }
    }
}

statechart! {
    chart Hatch {
        events Event;
        let wait: Duration = 3s;
        state Shut { on Use => Open; }
        state Open { state Wide { after self.wait => Shut; } }
    }
}

fn open_for(mut machine: impl Step<(), Event = Event>) -> u64 {
    machine.dispatch(&mut (), &Event::Use).unwrap();
    machine.next_deadline().unwrap().as_secs()
}

#[test]
fn each_keeps_its_own_behaviour() {
    let seconds = [open_for(Door::new()), open_for(Gate::new()), open_for(Hatch::new())];
    assert_eq!(seconds, [1, 2, 3]);
}
