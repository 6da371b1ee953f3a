//! Starts timers, and finds the timers and sent events that are due.

use core::time::Duration;

use super::machine::Machine;
use super::memory::Stimulus;
use super::world::{Occasion, World};
use crate::mark::MarkKind;
use crate::transition::{Delay, Transition};

impl<W: World> Machine<'_, W> {
    /// Starts the timer of `transition`, if it has one.
    pub fn start_timer(&mut self, transition: &Transition) {
        self.start_period(transition);
        if transition.timer().is_some_and(|timer| timer.is_staggered)
            && let Some(period) = &mut self.memory.timers[transition.id.0]
        {
            *period = self.world.draw_delay(Duration::from_nanos(1).min(*period), *period, true);
        }
    }

    /// Starts the timer of `transition` for a whole period, even if it is staggered.
    fn start_period(&mut self, transition: &Transition) {
        self.memory.timers[transition.id.0] = None;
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

    /// Stops the timer of `transition`, which is due, or starts its next period.
    pub fn ring(&mut self, transition: &Transition) {
        self.memory.timers[transition.id.0] = None;
        if transition.waits {
            self.set(MarkKind::Held(transition.id).of(transition.source));
        }
        if transition.timer().is_some_and(|timer| timer.repeats) {
            self.start_period(transition);
        }
    }

    /// Takes the first timer that is due, with cooldowns last. If no timer is due, takes the first due sent event.
    pub fn take_due(&mut self) -> Option<Stimulus<W::Event>> {
        const DUE: Option<Duration> = Some(Duration::ZERO);
        let due = self.chart.transitions().into_iter().filter(|each| self.memory.timers[each.id.0] == DUE);
        if let Some(transition) = due.min_by_key(|transition| transition.is_cooldown()) {
            self.ring(transition);
            return Some(Stimulus::Timeout(transition.id));
        }
        let index = self.memory.sent.iter().position(|&(_, left)| left == DUE)?;
        Some(Stimulus::Event(self.memory.sent.remove(index).0))
    }
}
