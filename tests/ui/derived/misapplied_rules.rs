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
    chart Case1 from Base { apply walkon::rules::GiveUp; }
    chart Case2 from Base { apply walkon::rules::Hesitate(dealy: 1s); }
    chart Case3 from Base { apply walkon::rules::GiveUp(Fallback: Idel); }
    chart Case4 from Base { apply walkon::rules::GiveUp(Fallback: 3); }
    chart Case5 from Base { apply walkon::rules::GiveUp(Fallback: Chase); }
    chart Case6 from Base { apply walkon::rules::Distract in Bussy; }
    chart Case7 from Base { apply walkon::rules::Distract repeatedly(4); }
    chart Case8 from Base { apply walkon::rules::Distract repeatedly(5000); }
    chart Case9 from Base { apply Base; }
}

fn main() {}
