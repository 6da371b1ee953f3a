//! Starting timers, and finding what is due.

use core::time::Duration;

use super::machine::Machine;
use super::memory::Stimulus;
use super::world::{Occasion, World};
use crate::transition::{Delay, Transition, TransitionId};

impl<W: World> Machine<'_, W> {
    /// Starts the timer of `transition`, if it has one.
    pub fn start_timer(&mut self, transition: &Transition) {
        let Some(timer) = transition.timer().filter(|_| self.is_switched_on(transition)) else { return };
        let occasion = Occasion::of(transition, None);
        let mut delay = match &timer.delay {
            Delay::Fixed(delay) => *delay,
            Delay::Range { start, end, inclusive } => self.world.draw_delay(*start, *end, *inclusive),
            Delay::Computed(call) => self.in_world(W::delay, call, &occasion),
        };
        for scale in &timer.scales {
            if self.hold(&scale.only_if) {
                let factor = self.in_world(W::numbers, scale, &occasion)[0];
                delay = Duration::from_nanos((delay.as_nanos() as f64 * factor + 0.5) as u64);
            }
        }
        self.memory.timers[transition.id.0] = Some(delay);
    }

    /// Takes the first timer that is due or, after all of those, the first sent event.
    pub fn take_due(&mut self) -> Option<Stimulus<W::Event>> {
        const DUE: Option<Duration> = Some(Duration::ZERO);
        if let Some(index) = self.memory.timers.iter().position(|&left| left == DUE) {
            let transition = &self.chart[TransitionId(index)];
            self.memory.timers[index] = None;
            if transition.timer()?.repeats {
                self.start_timer(transition);
            }
            return Some(Stimulus::Timeout(transition.id));
        }
        let index = self.memory.sent.iter().position(|&(_, left)| left == DUE)?;
        Some(Stimulus::Event(self.memory.sent.remove(index).0))
    }
}
