//! By hand: match the state, then the event.

use super::Event::{self, *};
use crate::dispatch::{Stepper, Trace};

#[derive(Clone, Copy)]
pub(super) enum Player {
    Empty,
    Open,
    Stopped,
    Playing,
    Paused,
}

impl Player {
    #[inline(always)]
    fn go(&mut self, trace: &mut Trace, from: Self, to: Self) {
        trace.exit(0, from as u8);
        trace.enter(0, to as u8);
        *self = to;
    }
}

impl Stepper<Event> for Player {
    fn started(trace: &mut Trace) -> Self {
        trace.enter(0, Self::Empty as u8);
        Self::Empty
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        use Player::*;
        match (*self, event) {
            (Empty, OpenClose) => self.go(trace, Empty, Open),
            (Empty, CdDetected) if trace.flag => self.go(trace, Empty, Stopped),
            (Open, OpenClose) => self.go(trace, Open, Empty),
            (Stopped, Play) if trace.flag => self.go(trace, Stopped, Playing),
            (Stopped, OpenClose) => self.go(trace, Stopped, Open),
            (Playing, Stop) => self.go(trace, Playing, Stopped),
            (Playing, Pause) => self.go(trace, Playing, Paused),
            (Playing, OpenClose) => self.go(trace, Playing, Open),
            (Paused, EndPause) => self.go(trace, Paused, Playing),
            (Paused, Stop) => self.go(trace, Paused, Stopped),
            (Paused, OpenClose) => self.go(trace, Paused, Open),
            _ => {}
        }
    }
}
