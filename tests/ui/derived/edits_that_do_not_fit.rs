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
    chart Case1 from Base { remove state Only; }
    chart Case2 from Base { remove state Second; }
    chart Case3 from Base { add to Over { on Go => Idle; } }
    chart Case4 from Base { add to Idle { state First {} } }
    chart Case5 from Base { add beside Over { state Hum {} } }
    chart Case6 from Base { add beside Idle {} }
    chart Case7 from Base { move Only to region; }
    chart Case8 from Base { reset Over on Go; }
    chart Case9 from Base { scale timers in Idle by 2; }
    chart Case10 from Base { scale timers by 0; }
}

fn main() {}
