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
    chart Case1 from Base { remove state Over; reset Idle every 1s; }
    chart Case2 from Base { add to Idle { always => First; } add to First { always => Idle; } }
    chart Case3 from Base { reset Chase on Go; }
    chart Case4 from Base { add to Base { initial Chase; } }
    chart Case5 from Base { replace Chase with state Hunt(prey: u8) {} }
    chart Case6 from Base { redirect Idle: on Go to Chase; }
    chart Case7 from Base { replace Over with state Last {} }
}

fn main() {}
