//! The transitions of the active states, each with what it still needs.

use alloc::string::String;
use alloc::vec::Vec;

use walkon_model::{ANY_EVENT, Arm, Implied, MarkKind, Purpose, Semantics, StateId, Transition, Trigger};

use super::reader::{Reader, plain, running};
use super::{Hold, Reading, Wait, WaitKind, is_held};
use crate::Nanos;
use crate::outline::Location;

impl<'a> Reader<'a> {
    /// Each after its source. They are read in the order in which the machine tries them, because a guard
    /// may rely on those before it being false.
    #[inline]
    pub(super) fn waits(&self) -> Vec<(StateId, Wait)> {
        let (chart, mut waits, mut sure) = (self.chart, Vec::new(), Vec::new());
        for source in chart.ids().rev().filter(|&source| self.is_active(source)) {
            for transition in &chart[source].transitions {
                waits.extend(self.wait(transition, &mut sure).map(|wait| (source, wait)));
            }
        }
        waits
    }

    /// The timers that a `resume` keeps of `state`.
    #[inline]
    pub(super) fn kept_waits(&self, state: StateId) -> Vec<Wait> {
        let (own, mut waits) = (&self.chart[state], Vec::new());
        for transition in own.transitions.iter().filter(|_| !own.restarts) {
            let (time_left, is_due) = (running(self.timer(transition, true)), self.is_due(transition));
            if time_left.is_some() || is_due {
                waits.push(Wait { time_left, is_due, ..self.described(transition) });
            }
        }
        waits
    }

    /// `None` if `transition` cannot act as things stand. `sure` has those that would be taken if they were tried.
    #[inline]
    fn wait(&self, transition: &'a Transition, sure: &mut Vec<&'a Transition>) -> Option<Wait> {
        if transition.purpose == Purpose::Commit {
            return self
                .hold(transition, false)
                .map(|hold| Wait { time_left: hold.time_left, ..self.described(transition) });
        }
        let (left, is_due) = (self.timer(transition, false), self.is_due(transition));
        let arms = self.open_arms(transition, is_due);
        if arms.is_empty() || (transition.timer().is_some() && left == Nanos::NEVER && !is_due) {
            return None;
        }
        let mut wait = Wait { time_left: running(left), is_due, ..self.described(transition) };
        let is_polled = transition.is_eventless() || is_due;
        let earlier = Vec::from_iter(sure.iter().filter(|earlier| self.goes_first(earlier, transition)));
        if is_polled {
            wait.is_overruled = earlier.iter().any(|earlier| earlier.cases().is_empty());
        } else if !transition.cases().is_empty() {
            let names = transition
                .cases()
                .iter()
                .map(|case| case.as_ref().map_or(ANY_EVENT, |case| plain(&case.name)));
            wait.events.extend(names.filter(|name| !earlier.iter().any(|earlier| earlier.hears(name))));
            wait.is_overruled = wait.events.is_empty();
        } else {
            // What holds a timer or a signal back is known only once it has come.
            return Some(wait);
        }
        if wait.is_overruled {
            return Some(wait);
        }

        let guard = self.guard(transition);
        wait.guard = wait.guard.map(|_| guard);
        if guard == Reading::Is(false) {
            wait.guard = Some(guard);
            return Some(wait);
        }
        let may_ask = guard == Reading::Is(true) || wait.guard.is_none();
        wait.held_by = self.holds_of_all(&arms, may_ask);
        let leaves = !is_polled || arms.iter().all(|arm| arm.domain.is_some());
        let may_draw_nothing = transition.is_weighted() && transition.weights.is_some();
        if guard == Reading::Is(true) && wait.held_by.is_empty() && leaves && !may_draw_nothing {
            sure.push(transition);
        }
        Some(wait)
    }

    /// The ways that `transition` can go, as the switches and marks are set.
    #[inline]
    fn open_arms(&self, transition: &'a Transition, is_due: bool) -> Vec<&'a Arm> {
        let is_retry_ahead =
            transition.purpose == Purpose::Retry && !self.has(MarkKind::Waiting.of(transition.source));
        if transition.is_hold() || is_retry_ahead || !self.all_hold(&transition.only_if) {
            return Vec::new();
        }
        if let (Purpose::Implied(Implied::Reconsider), [.., nothing, stay]) =
            (transition.purpose, &transition.arms[..])
        {
            return Vec::from_iter(self.all_hold(&stay.open_if).then_some(nothing));
        }
        // The arms of an `on done` open with the ending that it waits for.
        let awaits_ending = transition.is_on_done() && !is_due;
        let mut arms = Vec::from_iter(transition.arms.iter().filter(|arm| self.all_hold(&arm.only_if)));
        let is_resting = |arm: &&Arm| {
            self.chart.rests(transition, arm) && arm.targets.iter().all(|target| self.is_active(target.state))
        };
        if arms.iter().any(is_resting) {
            return Vec::new();
        }
        arms.retain(|arm| awaits_ending || self.all_hold(&arm.open_if));
        arms
    }

    /// Whether `later` is tried only if `earlier` is not taken. Regions each have their say, and under
    /// STATEMATE every transition is tried.
    #[inline]
    fn goes_first(&self, earlier: &Transition, later: &Transition) -> bool {
        let chart = self.chart;
        chart.semantics == Semantics::Scxml
            && chart.region_of(earlier.source) == chart.region_of(later.source)
    }

    /// What holds `arms` back, unless one of them is free.
    #[inline]
    fn holds_of_all(&self, arms: &[&Arm], may_ask: bool) -> Vec<Hold> {
        let mut all = Vec::new();
        for arm in arms {
            let holds = self.holds(&mut arm.held_by.iter().map(|&clause| &self.chart[clause]), may_ask);
            if holds.is_empty() {
                return holds;
            }
            for hold in holds {
                if !all.contains(&hold) {
                    all.push(hold);
                }
            }
        }
        all
    }

    /// Those of `clauses` that are in the way. As in a step, no `requires` is tested once one is.
    #[inline]
    pub(super) fn holds(&self, clauses: &mut dyn Iterator<Item = &Transition>, may_ask: bool) -> Vec<Hold> {
        let mut holds = Vec::new();
        for clause in clauses {
            holds.extend(self.hold(clause, may_ask && !is_held(&holds)));
        }
        holds
    }

    /// All that can be said of `transition` without running its code.
    #[inline]
    fn described(&self, transition: &Transition) -> Wait {
        let kind = match (transition.purpose, &transition.trigger) {
            (Purpose::Commit, _) => WaitKind::Commit,
            (Purpose::Retry, _) => WaitKind::Retry,
            (_, Trigger::Event(_)) if transition.defers => WaitKind::Defer,
            (_, Trigger::Event(_)) => WaitKind::Event,
            (_, Trigger::Signal(_)) => WaitKind::Signal,
            (_, Trigger::Timer(_)) => WaitKind::Timer,
            (_, Trigger::Eventless { .. } | Trigger::None) => WaitKind::Polled,
        };
        let mut shown = transition.clone();
        shown.guards.retain(|guard| self.all_hold(&guard.only_if));
        shown.arms.retain(|arm| self.all_hold(&arm.only_if));
        let text = match transition.purpose {
            Purpose::Implied(Implied::Reconsider) => "reconsider".into(),
            Purpose::Commit | Purpose::Retry => self.chart.trigger_text(&shown),
            _ => self.chart.guarded_trigger_text(&shown) + &self.targets_text(&shown),
        };
        Wait {
            location: Some(Location::of(&transition.location)),
            guard: (!shown.written_guards().is_empty()).then_some(Reading::NotAsked),
            ..Wait::new(kind, text)
        }
    }

    /// Such as ` => Chase` or ` => one_of { Left, Right }`. Empty for a transition that only runs an action.
    #[inline]
    fn targets_text(&self, transition: &Transition) -> String {
        let mut arms = transition.arms.iter().map(|arm| {
            let targets = arm.targets.iter().map(|target| &**self.chart.label_of(target));
            Vec::from_iter(targets.chain(arm.verb.map(|verb| verb.word()))).join(", ")
        });
        if transition.is_weighted() {
            let arms = Vec::from_iter(arms.map(|arm| if arm.is_empty() { "{}".into() } else { arm }));
            return alloc::format!(" => one_of {{ {} }}", arms.join("; "));
        }
        arms.next().filter(|arm| !arm.is_empty()).map(|arm| alloc::format!(" => {arm}")).unwrap_or_default()
    }
}
