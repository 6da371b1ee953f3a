use walkon::prelude::*;

statechart! {
    chart StaggeredOnce {
        state Idle { after 1s staggered => Idle; }
    }
}

statechart! {
    chart BeforeEntry {
        select Living {
            every 1s => reconsider;
            state Sleep { score self.elapsed().as_secs_f32(); }
        }
    }
}

statechart! {
    chart BeforeStart {
        let age: core::time::Duration = self.elapsed();
    }
}

statechart! {
    chart Misspelt {
        state Idle {
            when self.elapsed > 1s => Busy;
        }
        state Busy {
            when self.elapsed(Idle) > 1s => Gone;
            advanse(dt) { let _ = dt; }
        }
        final Gone { advance {} }
    }
}

fn main() {}
