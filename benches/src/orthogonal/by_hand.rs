//! By hand: match the event, then the state of each region that it moves.

use super::Event::{self, *};
use crate::dispatch::{Stepper, Trace};

#[derive(Clone, Copy, PartialEq)]
enum State {
    S0,
    S1,
    S2,
    S3,
}

const RING: [State; 4] = [State::S0, State::S1, State::S2, State::S3];

pub(super) struct Rings {
    /// Kept while paused, as the history.
    regions: [State; 4],
    paused: bool,
}

impl Rings {
    /// Calls `action` with the region's state as a constant.
    #[inline(always)]
    fn branch(&mut self, region: usize, mut action: impl FnMut(&mut Self, u8)) {
        match self.regions[region] {
            State::S0 => action(self, 0),
            State::S1 => action(self, 1),
            State::S2 => action(self, 2),
            State::S3 => action(self, 3),
        }
    }

    #[inline(always)]
    fn advance(&mut self, trace: &mut Trace, region: usize, by: u8) {
        self.branch(region, |rings, from| {
            let to = (from + by) % 4;
            trace.exit(region, from);
            trace.enter(region, to);
            rings.regions[region] = RING[usize::from(to)];
        });
    }
}

impl Stepper<Event> for Rings {
    fn started(trace: &mut Trace) -> Self {
        (0..4).for_each(|region| trace.enter(region, 0));
        Self { regions: [State::S0; 4], paused: false }
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        match (self.paused, event) {
            (false, E0) => {
                self.advance(trace, 0, 1);
                if self.regions[0] == State::S0 {
                    self.advance(trace, 3, 3);
                }
            }
            (false, E1) => self.advance(trace, 1, 1),
            (false, E2) => self.advance(trace, 2, 1),
            (false, E3) => self.advance(trace, 3, 1),
            (false, X) => self.advance(trace, 3, 3),
            (false, E4) => (0..4).for_each(|region| self.advance(trace, region, 2)),
            (false, E5) => {
                (0..4).for_each(|region| self.branch(region, |_, id| trace.exit(region, id)));
                self.paused = true;
            }
            (true, E6) => {
                (0..4).for_each(|region| self.branch(region, |_, id| trace.enter(region, id)));
                self.paused = false;
            }
            _ => {}
        }
    }
}
