//! Which features the runs have exercised, so that agreement is not for want of trying.

use std::collections::BTreeSet;

use walkon::StepErrorKind;
use walkon_model::{
    Chart, Condition, Delay, DonePattern, HistoryId, Implied, Purpose, Rivalry, Route, Script, Semantics,
    StateId, Statement, Trigger, Verb,
};

#[rustfmt::skip]
pub const FEATURES: &[&str] = &[
    "SCXML", "STATEMATE", "synchronous STATEMATE", "independent regions", "contested regions", "over 256 states",
    "done", "entered", "exited", "when", "always", "resting", "payload", "payload pattern", "defer",
    "after", "every", "delay range", "computed delay", "during", "advance", "elapsed", "staggered", "send", "cancel",
    "reaction", "reenter", "several targets", "one_of", "computed weights", "state data", "arguments",
    "shallow history", "deep history", "history default",
    "bound arguments", "bound action", "defer latest", "cancel deferred", "private events",
    "sub-chart", "switch", "reset", "scale",
    "succeed", "fail", "failure", "failed chart", "done by kind", "done by final", "final's arguments",
    "next step", "sequence ends", "select again", "select ends", "reconsider", "score", "margin",
    "parallel succeeds", "parallel fails", "retry", "requires", "else", "cooldown", "commit", "held transition",
    "no_repeat", "no_repeat under STATEMATE", "resume", "restart", "switched task",
    "saved retries", "saved wait", "saved idle", "saved tried", "saved held", "saved took", "sleep", "short frames",
    "stop", "finished chart", "EndlessLoop", "QueueFull", "DeferredFull", "SentFull",
];

#[derive(Default)]
pub struct Coverage {
    pub seen: BTreeSet<&'static str>,
    /// The states that have been exited, and whose histories therefore remember something.
    pub exited: BTreeSet<StateId>,
    /// The history that the latest transition leads to.
    history: Option<HistoryId>,
}

impl Coverage {
    pub fn note(&mut self, feature: &'static str, is_exercised: bool) {
        if is_exercised {
            self.seen.insert(feature);
        }
    }

    pub fn note_error(&mut self, error: Option<StepErrorKind>) {
        self.note("EndlessLoop", error == Some(StepErrorKind::EndlessLoop));
        self.note("QueueFull", error == Some(StepErrorKind::QueueFull));
        self.note("DeferredFull", error == Some(StepErrorKind::DeferredFull));
        self.note("SentFull", error == Some(StepErrorKind::SentFull));
    }

    pub fn note_route(&mut self, chart: &Chart, route: Route) {
        let (transition, arm) = (route.transition, route.arm());
        self.seen.insert(match chart.semantics {
            Semantics::Scxml => "SCXML",
            Semantics::Statemate { is_synchronous: false } => "STATEMATE",
            Semantics::Statemate { is_synchronous: true } => "synchronous STATEMATE",
        });
        self.note_trigger(chart, &transition.trigger);
        self.note_task(chart, route);
        self.note("over 256 states", transition.source.0 > 256);
        self.note("resting", chart.rests(transition, arm));
        self.note("defer", transition.defers);
        self.note("defer latest", transition.keeps_latest);
        let action = transition.action.as_ref();
        self.note("cancel deferred", action.is_some_and(|call| call.needs.cancels_deferred));
        self.note("private events", action.is_some_and(|call| call.keeps_events_private()));
        self.note("reaction", arm.targets.is_empty() && !transition.defers);
        self.note("reenter", arm.reenter && chart.semantics == Semantics::Scxml);
        self.note("several targets", arm.targets.len() > 1);
        self.note("one_of", transition.is_weighted());
        self.note("computed weights", transition.weights.is_some());
        self.note("reset", arm.restarts);
        self.note(
            "sub-chart",
            chart.ancestors(transition.source).any(|state| chart[state].sub_chart.is_some()),
        );
        let mut conditions = transition.only_if.iter().chain(&arm.only_if);
        self.note("switch", conditions.any(|condition| matches!(condition, Condition::Switch { .. })));
        for target in &arm.targets {
            self.note("arguments", target.arguments.is_some());
        }
        self.history = arm.targets.first().and_then(|target| target.history);
        if let Some(Script::Action(statements)) =
            transition.action.as_ref().and_then(|call| call.script.as_ref())
        {
            self.note("send", statements.iter().any(|statement| matches!(statement, Statement::Send(..))));
            self.note("cancel", statements.iter().any(|statement| matches!(statement, Statement::Cancel(_))));
        }
    }

    fn note_task(&mut self, chart: &Chart, route: Route) {
        let (transition, arm) = (route.transition, route.arm());
        let feature = match (transition.purpose, arm.verb) {
            (Purpose::Transition, Some(verb)) => Some(verb.word()),
            (Purpose::Retry, _) => Some("retry"),
            (Purpose::Requires, _) => Some("else"),
            (Purpose::Implied(Implied::Sequence), None) => Some("next step"),
            (Purpose::Implied(Implied::Sequence), _) => Some("sequence ends"),
            (Purpose::Implied(Implied::Select), Some(Verb::Choose(_))) => Some("select again"),
            (Purpose::Implied(Implied::Select), _) => Some("select ends"),
            (Purpose::Implied(Implied::Parallel), Some(Verb::Complete(_))) => Some("parallel succeeds"),
            (Purpose::Implied(Implied::Parallel), _) => Some("parallel fails"),
            _ => None,
        };
        self.seen.extend(feature);
        if transition.purpose == Purpose::Implied(Implied::Reconsider) {
            self.note("score", arm.targets.iter().any(|target| !chart[target.state].scores.is_empty()));
            self.note("margin", !chart[transition.source].margins.is_empty());
        }
        for &clause in &arm.held_by {
            self.seen.extend(chart[clause].purpose.word());
        }
        self.note("held transition", transition.waits);
        self.note("done by kind", matches!(transition.done, Some(DonePattern::Kind(_))));
        self.note("done by final", matches!(transition.done, Some(DonePattern::Final { .. })));
        let no_repeat =
            if chart.semantics == Semantics::Scxml { "no_repeat" } else { "no_repeat under STATEMATE" };
        self.note(no_repeat, transition.avoids_repeats);
        let is_switched = transition.only_if.iter().any(|each| matches!(each, Condition::Switch { .. }));
        self.note("switched task", is_switched && feature.is_some());
    }

    /// The names of the marks in a save.
    pub fn note_marks<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            self.seen.extend(match name.split(' ').next() {
                Some("retries") => Some("saved retries"),
                Some("waiting") => Some("saved wait"),
                Some("idle") => Some("saved idle"),
                Some("tried") => Some("saved tried"),
                Some("held") => Some("saved held"),
                Some("took") => Some("saved took"),
                _ => None,
            });
        }
    }

    /// A history counts only where it enters a state that a default entry would not.
    pub fn note_entry(&mut self, chart: &Chart, state: StateId) {
        self.note("failure", chart[state].is_failure);
        let (Some(history), Some(parent)) = (self.history.map(|id| &chart[id]), chart[state].parent) else {
            return;
        };
        if history.resumes {
            let returns = self.exited.contains(&state) && chart.contains(history.owner, state);
            return self.note(if chart[state].restarts { "restart" } else { "resume" }, returns);
        }
        let mut around = chart.ancestors(state).filter(|&outer| chart.contains(history.owner, outer));
        let has_initial = around.any(|outer| !chart[outer].initial.is_empty());
        let is_default = has_initial || !chart[parent].is_compound() || chart[parent].children[0] == state;
        if !is_default && chart.contains(history.owner, parent) {
            let remembers = self.exited.contains(&history.owner);
            self.note("history default", !remembers);
            self.note("shallow history", remembers && !history.deep);
            self.note("deep history", remembers && parent != history.owner);
        }
    }

    fn note_trigger(&mut self, chart: &Chart, trigger: &Trigger) {
        match trigger {
            Trigger::Signal(signal) => self.note(signal.kind.word(), true),
            Trigger::Eventless { is_when } => self.note(if *is_when { "when" } else { "always" }, true),
            Trigger::Timer(timer) => {
                self.note(if timer.repeats { "every" } else { "after" }, true);
                self.note("staggered", timer.is_staggered);
                self.note("delay range", matches!(timer.delay, Delay::Range { .. }));
                self.note("computed delay", matches!(timer.delay, Delay::Computed(_)));
                self.note("scale", timer.scales.iter().any(|scale| scale.only_if.is_empty()));
            }
            Trigger::None => {}
            Trigger::Event(cases) => {
                let [Some(variant)] = &cases[..] else { return };
                self.note("payload pattern", variant.restriction.is_some());
                let mut candidates = chart.transitions();
                candidates.retain(|transition| transition.hears(variant.name.plain()));
                let rivalry = (chart.semantics == Semantics::Scxml).then(|| chart.rivalry(&candidates));
                self.note("independent regions", rivalry == Some(Rivalry::Independent));
                self.note("contested regions", rivalry == Some(Rivalry::Contested));
            }
        }
    }
}
