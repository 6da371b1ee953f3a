//! Running a chart allocates nothing.

use walkon::prelude::*;

use crate::log::ms;

statechart! {
    chart Busy {
        context stuck: bool;
        events Event { Go(u32), Inner }
        parallel P {
            on done => Rest(1);
            state L { deep history Last; state A { on Inner => B { emit!(Inner); } } final B {} }
            state R {
                state C { let n: u32 = 0; during { self.n += 1; } on Go(1) => D { raise!(Inner); } }
                state D { after 1ms..5ms => one_of { 1 => D, 1 => E }; }
                final E {}
            }
        }
        state Rest(n: u32) { when *stuck => Rest(self.n + 1); }
    }
}

#[test]
fn starting_dispatching_ticking_and_failing_allocate_nothing() {
    let mut emitted = 0;
    let counted = allocation_counter::measure(|| {
        let mut chart = Busy::new().seeded(1);
        chart.start(&mut false).unwrap();
        chart.tick(&mut false, ms(16)).unwrap();
        chart.dispatch_with(&mut false, &Event::Go(1), &mut |_| emitted += 1).unwrap();
        chart.tick(&mut false, ms(1000)).unwrap();
        assert!(chart.active().eq([BusyStateId::Rest]));
        chart.tick(&mut true, ms(16)).unwrap_err();
    });
    assert_eq!((counted.count_total, emitted), (0, 1));
}
