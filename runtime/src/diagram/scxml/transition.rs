//! Transitions, with their events.

use alloc::{format, string::String, vec::Vec};

use walkon_model::{ANY_EVENT, Arm, Kind, ROOT, SignalKind, Target, Transition, Trigger};

use super::expression::Expression;
use super::ids::timer_event;
use super::{Export, repeats};

impl Export<'_> {
    #[inline]
    pub(super) fn transition(&mut self, transition: &Transition) {
        let (event, written) = (self.event(transition), self.chart.trigger_text(transition));
        let mut terms = Vec::from_iter(self.only_if(&transition.only_if));
        if transition.cases().iter().flatten().any(|variant| !variant.payload.is_empty()) {
            self.xml.mark("a pattern for an event's payload");
            terms.push(Expression::rust(&written));
        }
        if transition.done.is_some() {
            self.xml.mark("a pattern for how a task has ended");
            terms.push(Expression::rust(&written));
        }
        for guard in transition.written_guards() {
            terms.push(self.guard(guard));
        }
        if transition.defers {
            self.xml.open("transition", &[("event", &event), ("cond", &Expression::all(&terms).text)]);
            self.xml.script("keeping an event for later", &written);
            return self.xml.close();
        }
        let mut is_certain = false;
        for arm in &transition.arms {
            let terms = [terms.clone(), self.arm_terms(transition, arm)].concat();
            is_certain |= terms.is_empty();
            self.arm(transition, arm, &event, &Expression::all(&terms).text);
        }
        // `every` keeps its beat when its guard says no.
        if repeats(transition) && !is_certain {
            self.xml.open("transition", &[("event", &event)]);
            self.start_timer(transition);
            self.xml.close();
        }
    }

    #[inline]
    fn arm(&mut self, transition: &Transition, arm: &Arm, event: &str, condition: &str) {
        let (chart, source) = (self.chart, transition.source);
        let can_stay = source == ROOT || (chart[source].kind == Kind::State && !arm.reenter && !arm.restarts);
        let leads_inside =
            !arm.targets.is_empty() && arm.targets.iter().all(|target| chart.encloses(source, target));
        let is_internal = can_stay && leads_inside && !self.finishes(&arm.targets);
        let (targets, kind) = (self.names(&arm.targets), if is_internal { "internal" } else { "" });
        self.xml.open(
            "transition",
            &[("event", event), ("cond", condition), ("target", &targets), ("type", kind)],
        );
        if arm.restarts && chart.is_region(source) {
            self.xml.script("a reset that leaves all else alone", &format!("reset {}", chart[source].label));
        }
        if repeats(transition) && (arm.targets.is_empty() || is_internal) {
            self.start_timer(transition);
        }
        if let Some(action) = &transition.action {
            self.action(action);
        }
        if let Some(verb) = arm.verb_text() {
            self.xml.script("a part of a task or a decision", verb);
        }
        self.xml.close();
    }

    /// Whether `targets` are one of the chart's own final states.
    #[inline]
    fn finishes(&self, targets: &[Target]) -> bool {
        matches!(targets, [Target { state, history: None, .. }]
            if self.chart[*state].kind == Kind::Final && self.chart[*state].parent == Some(ROOT))
    }

    #[inline]
    fn arm_terms(&mut self, transition: &Transition, arm: &Arm) -> Vec<Expression> {
        let mut terms = Vec::from_iter(self.only_if(&arm.only_if));
        if let Some(weight) = &arm.weight {
            self.xml.mark("an arm of `one_of`, which is drawn by weight");
            let repeat = if transition.avoids_repeats { ", no_repeat" } else { "" };
            terms.push(Expression::rust(&format!("drawn with weight {}{repeat}", weight.text)));
        }
        if self.chart.rests(transition, arm) {
            let active = Vec::from_iter(arm.targets.iter().map(|target| self.is_in(target.state)));
            terms.push(Expression::all(&active).negated());
        }
        terms
    }

    #[inline]
    fn event(&mut self, transition: &Transition) -> String {
        match &transition.trigger {
            Trigger::Event(cases) if cases.iter().any(Option::is_none) => self.any_event(),
            Trigger::Event(cases) => {
                let names = Vec::from_iter(cases.iter().flatten().map(|variant| variant.name.plain()));
                if names.contains(&"done") {
                    self.xml.mark("an event called `done`, which here matches every done.state event too");
                }
                self.event_names(&names)
            }
            Trigger::Signal(signal) => self.ids.signal_event(*signal),
            Trigger::Timer(_) => timer_event(transition.id),
            Trigger::Eventless { .. } | Trigger::None => String::new(),
        }
    }

    /// `*` would also match the events that stand for timers, signals and final states.
    #[inline]
    fn any_event(&mut self) -> String {
        let chart = self.chart;
        let has_timers = chart.transitions().iter().any(|transition| transition.timer().is_some());
        let has_signals = self.awaited.iter().any(|signal| signal.kind != SignalKind::Done);
        let has_done =
            chart.states.iter().any(|state| state.kind == Kind::Final && state.parent != Some(ROOT));
        if !has_timers && !has_signals && !has_done {
            return "*".into();
        }
        self.xml.mark("`_`, which here matches only the events listed: add any that the chart does not name");
        let mut names = [self.vocabulary.raises, self.vocabulary.emits].concat();
        for variant in chart.heard_variants() {
            names.push(variant.name.plain());
        }
        names.retain(|&name| name != ANY_EVENT);
        names.sort_unstable();
        names.dedup();
        if names.is_empty() { "any-event".into() } else { self.event_names(&names) }
    }

    #[inline]
    fn event_names(&mut self, names: &[&str]) -> String {
        Vec::from_iter(names.iter().map(|name| self.event_name(name))).join(" ")
    }
}
