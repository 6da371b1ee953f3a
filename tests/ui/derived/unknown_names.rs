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
    chart Case1 from Base { remove state Idel; }
    chart Case2 from Base { add to Bussy { state New {} } redirect Idle: on Go to New; }
    chart Case3 from Base { redirect _: any to Nowhere; }
    chart Case4 from Base { remove Busy: on Go; }
    chart Case5 from Base { set patiense = 1; }
    chart Case6 from Base { remove ?S: any; }
}

fn main() {}
