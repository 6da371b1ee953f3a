//! 320 states: twenty groups of fifteen leaves. `build.rs` writes the chart, and the hand's one jump.
//!
//! E0 goes to the next leaf of a group, E1 to the next group, and E2, under a guard, far away.

use walkon::prelude::*;

use crate::dispatch::{Dealer, Stepper, Trace, chart_stepper};
use crate::race::Workload;

#[derive(Clone, Copy)]
enum Event {
    E0,
    E1,
    E2,
    E3,
}

include!(concat!(env!("OUT_DIR"), "/large.rs"));
chart_stepper!(Maze, Event);

struct ByHand(u16);

impl Stepper<Event> for ByHand {
    fn started(trace: &mut Trace) -> Self {
        trace.enter(0, 255);
        trace.enter(0, 0);
        Self(0)
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        jump(&mut self.0, trace, *event);
    }
}

/// The workload with all its contestants.
pub fn workload() -> Workload {
    use Event::*;
    Dealer::new("Large chart", &[E0, E1, E2, E3]).with::<Maze>("walkon").with::<ByHand>("hand").workload
}
