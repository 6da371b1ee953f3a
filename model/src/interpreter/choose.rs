//! Whether a transition is enabled, and which way it goes.

use alloc::vec::Vec;

use super::machine::Machine;
use super::memory::Stimulus;
use super::world::{Occasion, World};
use crate::route::Route;
use crate::transition::Transition;

impl<W: World> Machine<'_, W> {
    /// Whether `stimulus` is what `transition` waits for. Without one, whether it waits for nothing.
    pub fn triggers(&self, stimulus: Option<&Stimulus<W::Event>>, transition: &Transition) -> bool {
        match stimulus {
            None => transition.is_eventless(),
            Some(Stimulus::Event(own) | Stimulus::Returned(own, _)) => {
                transition.hears(self.world.variant(&own.event))
            }
            Some(Stimulus::Signal(signal)) => transition.signal() == Some(*signal),
            Some(Stimulus::Timeout(id)) => transition.id == *id,
        }
    }

    /// The way that `transition` goes, if `stimulus` enables it.
    pub fn try_transition<'a>(
        &mut self,
        transition: &'a Transition,
        stimulus: Option<&Stimulus<W::Event>>,
    ) -> Option<Route<'a>> {
        if !self.triggers(stimulus, transition)
            || !self.is_in_audience(stimulus, transition)
            || !self.is_switched_on(transition)
            || self.is_resting(transition)
        {
            return None;
        }
        let occasion = Occasion::of(transition, stimulus.and_then(Stimulus::event));
        for guard in &transition.guards {
            if self.hold(&guard.only_if) && !self.ask(guard, &occasion) {
                return None;
            }
        }
        if transition.is_weighted() {
            self.draw_route(transition, &occasion)
        } else {
            transition.routes().into_iter().find(|route| self.hold(&route.arm().only_if))
        }
    }

    fn is_in_audience(&self, stimulus: Option<&Stimulus<W::Event>>, transition: &Transition) -> bool {
        match stimulus {
            Some(Stimulus::Event(own) | Stimulus::Returned(own, _)) => {
                self.chart.contains(own.audience, transition.source)
            }
            _ => true,
        }
    }

    /// A `when` into its own descendants is off while its targets are active.
    fn is_resting(&self, transition: &Transition) -> bool {
        let mut arms = transition.arms.iter().filter(|arm| self.hold(&arm.only_if));
        arms.any(|arm| {
            self.chart.rests(transition, arm) && arm.targets.iter().all(|target| self.is_active(target.state))
        })
    }

    fn draw_route<'a>(
        &mut self,
        transition: &'a Transition,
        occasion: &Occasion<W::Event>,
    ) -> Option<Route<'a>> {
        let computed = transition.weights.as_ref().map(|call| self.in_world(W::numbers, call, occasion));
        let weights = transition.arms.iter().map(|arm| match (&arm.weight, &computed) {
            _ if !self.hold(&arm.only_if) => 0.0,
            (Some(weight), Some(computed)) => computed[weight.index],
            (Some(weight), None) => weight.literal.unwrap_or(0.0),
            (None, _) => 0.0,
        });
        let weights: Vec<_> = weights.collect();
        self.world.draw_arm(occasion.stream, &weights).map(|index| Route { transition, index })
    }
}
