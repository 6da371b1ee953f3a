//! Two regions that each may leave their parallel state, on events that also move the other.

use walkon::prelude::*;

use crate::dispatch::{Dealer, Stepper, Trace, chart_stepper};
use crate::race::Workload;

#[derive(Clone, Copy)]
enum Event {
    E0,
    E1,
    E2,
}

statechart! {
    chart Duel {
        context trace: Trace;
        events Event;

        parallel Active {
            state A {
                state A0 { entry { trace.enter(0, 0); } exit { trace.exit(0, 0); } on E0 => A1; on E1 => A2; }
                state A1 { entry { trace.enter(0, 1); } exit { trace.exit(0, 1); } on E1 => A0; }
                state A2 {
                    entry { trace.enter(0, 2); }
                    exit { trace.exit(0, 2); }
                    on E0 => A0;
                    on E1 if trace.flag => Down;
                    on E1 => A1;
                }
            }
            state B {
                state B0 { entry { trace.enter(1, 0); } exit { trace.exit(1, 0); } on E0 | E1 => B1; }
                state B1 { entry { trace.enter(1, 1); } exit { trace.exit(1, 1); } on E0 | E1 => B2; }
                state B2 {
                    entry { trace.enter(1, 2); }
                    exit { trace.exit(1, 2); }
                    on E0 if trace.flag => Down;
                    on E1 => B0;
                }
            }
        }
        state Down { on E2 => Active; }
    }
}

chart_stepper!(Duel, Event);

/// By hand: the conflicts are settled in the order of the arms.
struct ByHand {
    regions: [u8; 2],
    is_down: bool,
}

impl ByHand {
    /// Moves `region` on by `steps`, or leaves it.
    #[inline(always)]
    fn go(&mut self, trace: &mut Trace, region: usize, steps: Option<u8>) {
        let mut from = |id: u8| {
            trace.exit(region, id);
            let to = (id + steps?) % 3;
            trace.enter(region, to);
            Some(to)
        };
        let to = match self.regions[region] {
            0 => from(0),
            1 => from(1),
            _ => from(2),
        };
        self.regions[region] = to.unwrap_or(0);
    }
}

impl Stepper<Event> for ByHand {
    fn started(trace: &mut Trace) -> Self {
        (0..2).for_each(|region| trace.enter(region, 0));
        Self { regions: [0; 2], is_down: false }
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        match (self.is_down, event, self.regions) {
            (false, Event::E0, [1, 2]) | (false, Event::E1, [2, _]) if trace.flag => {
                (0..2).for_each(|region| self.go(trace, region, None));
                self.is_down = true;
            }
            (false, Event::E0, [a, b]) => {
                if a != 1 {
                    self.go(trace, 0, Some(1));
                }
                if b != 2 {
                    self.go(trace, 1, Some(1));
                }
            }
            (false, Event::E1, _) => {
                self.go(trace, 0, Some(2));
                self.go(trace, 1, Some(1));
            }
            (true, Event::E2, _) => *self = Self::started(trace),
            _ => {}
        }
    }
}

/// The workload with all its contestants.
pub fn workload() -> Workload {
    use Event::*;
    Dealer::new("Contested regions", &[E0, E0, E1, E2]).with::<Duel>("walkon").with::<ByHand>("hand").workload
}
