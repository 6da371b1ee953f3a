#![deny(warnings)]

use walkon::prelude::*;

statechart! {
    chart Diner {
        context meals: u32;
        events Event { Bell, Nap, Wave }
        state Eating {
            on done => Resting { *meals += u32::from(is_in!(Fed)); }
            on Wave => { *meals += u32::from(is_in!(Chewing)); }
            on Nap if let was_in = is_in!(Chewing) => Resting { *meals += u32::from(was_in); }
            state Chewing { on Bell => Fed { *meals += u32::from(is_in!(Eating)); } }
            final Fed {}
        }
        state Resting {
            #[allow(is_in_after_exit)]
            on Bell => Eating { *meals += u32::from(is_in!(Resting)); }
            on Nap => Asleep;
        }
        #[allow(is_in_after_exit)]
        state Asleep { state Deep { on Bell => Resting { *meals += u32::from(is_in!(Deep)); } } }
    }

    #[allow(is_in_after_exit)]
    chart Lenient {
        context meals: u32;
        state Eating { after 1s => Eating { *meals += u32::from(is_in!(Eating)); } }
    }

    chart Stepped {
        semantics statemate;
        context meals: u32;
        state Eating { after 1s => Eating { *meals += u32::from(is_in!(Eating)); } }
    }
}

fn main() {}
