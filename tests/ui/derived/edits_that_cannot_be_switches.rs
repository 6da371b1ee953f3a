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
    chart Case1 from Base { maybe s: add beside Idle { state Hum {} } add to Hum { on Go => {} } }
    chart Case2 from Base { maybe s: move Busy to region; }
    chart Case3 from Base { maybe s: add to Idle { state Inner {} } }
    chart Case4 from Base { maybe s: add to Busy { initial Second; } }
    chart Case5 from Base { maybe s: add to Base { set patience = 1; } }
    chart Case6 from Base { maybe s: remove state Idle; }
    chart Case7 from Base { maybe s: replace Second with state New {} }
    chart Case8 from Base { maybe s: replace Chase with state New {} }
    chart Case9 from Base { maybe s: redirect Chase: on Go to Idle; }
}

fn main() {}
