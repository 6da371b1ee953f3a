use walkon::prelude::*;

statechart! {
    chart Base {
        events Event { Go, Stop }
        let patience: u8 = 3;
        state Idle { on Go => Busy; on Stop => Chase(1); }
        state Busy {
            history Back => Second;
            on done => Idle;
            state First { after 1s => Second; }
            state Second { on Go if is_in!(Chase) => Over; }
            final Over {}
        }
        state Chase(target: u8) { defer Go; on Stop => Back; state Only {} }
    }
}

statechart! {
    chart Case1 from Base { maybe patience: remove Idle: on Go; }
}

fn main() {}
