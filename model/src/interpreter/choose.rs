//! Decides whether a transition is enabled, and which of its arms is taken.

use alloc::vec::Vec;

use super::claims::{Asking, ids};
use super::decisions::Choice;
use super::machine::Machine;
use super::memory::Stimulus;
use super::world::{Detail, Occasion, World};
use crate::code::Call;
use crate::mark::MarkKind;
use crate::route::Route;
use crate::task::{Implied, Purpose};
use crate::transition::{Arm, Transition};

impl<W: World> Machine<'_, W> {
    /// Whether `stimulus` is the trigger of `transition`. With no stimulus, whether `transition` needs no trigger.
    pub fn triggers(&self, stimulus: Option<&Stimulus<W::Event>>, transition: &Transition) -> bool {
        match stimulus {
            None => transition.is_eventless() || transition.waits,
            Some(Stimulus::Event(own) | Stimulus::Returned(own, _)) => {
                transition.hears(self.world.variant(&own.event))
            }
            Some(Stimulus::Signal(signal)) => transition.signal() == Some(*signal),
            Some(Stimulus::Timeout(id)) => transition.id == *id && !transition.is_hold(),
        }
    }

    /// The route that `transition` takes, if `stimulus` enables it.
    pub fn try_transition<'a>(
        &mut self,
        transition: &'a Transition,
        stimulus: Option<&Stimulus<W::Event>>,
    ) -> Option<Route<'a>> {
        let held = MarkKind::Held(transition.id).of(transition.source);
        if !self.triggers(stimulus, transition)
            || !self.is_in_audience(stimulus, transition)
            || (transition.waits && !self.has(held))
        {
            return None;
        }
        if transition.purpose == Purpose::Implied(Implied::Reconsider) {
            return self.reconsider(transition).inspect(|&route| self.keep_promises(route));
        }
        let occasion = Occasion::of(transition, stimulus.and_then(Stimulus::event));
        let (mut route, mut is_held) = (None, false);
        if self.passes_guards(transition, &occasion) {
            let is_free = &mut |machine: &mut Self, route: Route| {
                let is_open = machine.is_open(route.arm());
                let is_barred = is_open && machine.is_held(route);
                is_held |= is_barred;
                is_open && !is_barred
            };
            route = if transition.is_weighted() {
                self.draw_route(transition, &occasion, is_free)
            } else {
                transition.routes().into_iter().find(|&route| is_free(self, route))
            };
        }
        if route.is_none() && !is_held {
            self.clear(&[held]);
        }
        route.inspect(|&route| self.keep_promises(route))
    }

    fn passes_guards(&mut self, transition: &Transition, occasion: &Occasion<W::Event>) -> bool {
        self.hold(transition.tried_only_if())
            && transition.arms.iter().any(|arm| self.is_open(arm))
            && !self.is_resting(transition)
            && self.guards_hold(transition, occasion)
    }

    fn guards_hold(&mut self, transition: &Transition, occasion: &Occasion<W::Event>) -> bool {
        let refuses = |guard: &Call| self.hold(&guard.only_if) && !self.ask(guard, occasion);
        let Some(index) = transition.guards.iter().position(refuses) else { return true };
        if let Some(written) = index.checked_sub(transition.guards.len() - transition.written_guards().len())
        {
            self.world.detail(Detail::Refused(transition.id, written));
        }
        false
    }

    fn is_open(&self, arm: &Arm) -> bool {
        self.hold(&arm.only_if) && self.hold(&arm.open_if)
    }

    fn is_held(&mut self, route: Route) -> bool {
        let (transition, arm) = (route.transition, route.arm());
        if arm.held_by.is_empty() {
            return false;
        }
        let (chart, waits) = (self.chart, transition.joins_lines());
        let asking = Asking { waits, leaving: ids(&chart.claims_left_by(arm.exit())), ..Asking::default() };
        let clauses: Vec<&Transition> = arm.held_by.iter().map(|&clause| &chart[clause]).collect();
        let bar = self.first_bar(&clauses, transition.stream(), asking);
        bar.inspect(|clause| self.world.detail(Detail::Held(route, clause.id))).is_some()
    }

    fn reconsider<'a>(&mut self, transition: &'a Transition) -> Option<Route<'a>> {
        let [.., nothing, stay] = transition.routes()[..] else { return None };
        if !self.is_open(stay.arm()) {
            return None;
        }
        let choice = if self.is_held(nothing) { Choice::Stay } else { self.choose(transition.source) };
        let index = match choice {
            Choice::Child(index) => index,
            Choice::Nothing => nothing.index,
            Choice::Stay => stay.index,
        };
        Some(Route { transition, index })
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
        is_free: &mut dyn FnMut(&mut Self, Route) -> bool,
    ) -> Option<Route<'a>> {
        let computed = transition.weights.as_ref().map(|call| self.in_world(W::numbers, call, occasion));
        let (mut weights, mut without_last) = (Vec::new(), Vec::new());
        for route in transition.routes() {
            let Some(weight) = route.arm().weight.as_ref().filter(|_| is_free(self, route)) else {
                weights.push(0.0);
                without_last.push(0.0);
                continue;
            };
            let value = computed
                .as_ref()
                .map_or(weight.literal.unwrap_or(0.0), |all| all.get(weight.index).copied().unwrap_or(0.0));
            let was_last = self.has(MarkKind::Last(transition.id, weight.index).of(transition.source));
            weights.push(value);
            without_last.push(if was_last { 0.0 } else { value });
        }
        if without_last.iter().any(|&weight| weight > 0.0) {
            weights = without_last;
        }
        self.world.draw_arm(occasion.stream, &weights).map(|index| Route { transition, index })
    }
}
