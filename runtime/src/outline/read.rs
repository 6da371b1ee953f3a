//! Makes the stable view of a chart from the model that its machine carries.

use alloc::string::ToString;
use alloc::vec::Vec;

use walkon_model::{self as model, ANY_EVENT, Chart, Condition, Ending, Flow, Kind, Purpose, SignalKind};

use super::*;
use crate::embedded::{self, Captions, borrowed};

/// `text` is a chart's `OUTLINE`.
#[inline]
pub(super) fn outline(text: &'static str) -> Outline {
    let embedded = embedded::decode(text);
    let chart = &embedded.chart;
    let view = View { chart, captions: Captions::of(&embedded) };
    Outline {
        name: borrowed(&chart[model::ROOT].label),
        module: embedded.module,
        base: chart.base.as_ref().map(borrowed),
        semantics: match chart.semantics {
            model::Semantics::Scxml => Semantics::Scxml,
            model::Semantics::Statemate { is_synchronous: false } => Semantics::Statemate,
            model::Semantics::Statemate { is_synchronous: true } => Semantics::StatemateSynchronous,
        },
        states: view.each(&chart.states, View::state),
        histories: view.each(&chart.histories, View::history),
        transitions: view.each(&chart.transitions(), |view, transition| view.transition(transition)),
    }
}

struct View<'a> {
    chart: &'a Chart,
    captions: Captions,
}

impl View<'_> {
    #[inline]
    fn state(&self, state: &model::State) -> State {
        State {
            name: borrowed(&state.label),
            kind: match state.kind {
                Kind::State if state.flow == Flow::Sequence => StateKind::Sequence,
                Kind::State if state.flow == Flow::Select => StateKind::Select,
                Kind::Final if state.is_failure => StateKind::Failure,
                Kind::State => StateKind::State,
                Kind::Parallel => StateKind::Parallel,
                Kind::Final => StateKind::Final,
            },
            parent: state.parent.map(|parent| parent.0),
            children: self.each(&state.children, |_, child| child.0),
            docs: self.captions.get(&state.docs_text()).unwrap_or_default(),
            sub_chart: state.sub_chart.as_ref().map(borrowed),
            made_by: self.maker(state.made_by.as_ref()),
            initial: self.each(&state.initial, Self::target),
            initial_action: state.initial_action.as_ref().map(|call| self.code(call)),
            entry: self.each(&state.entry, Self::code),
            exit: self.each(&state.exit, Self::code),
            advance: self.each(&state.advance, Self::code),
            during: self.each(&state.during, Self::code),
            scores: self.each(&state.scores, |view, score| view.code(&score.call)),
            margins: self.each(&state.margins, |view, margin| view.code(&margin.call)),
            restarts: state.restarts,
        }
    }

    #[inline]
    fn history(&self, history: &model::History) -> History {
        History {
            name: borrowed(&history.label),
            owner: history.owner.0,
            is_deep: history.deep,
            resumes: history.resumes,
            default: self.each(&history.default, Self::target),
            default_action: history.default_action.as_ref().map(|call| self.code(call)),
        }
    }

    #[inline]
    fn transition(&self, transition: &model::Transition) -> Transition {
        let mut arms = Vec::new();
        for arm in &transition.arms {
            arms.push(Arm {
                weight: arm.weight.as_ref().map(|weight| borrowed(&weight.text)),
                targets: self.each(&arm.targets, Self::target),
                verb: arm.verb.and_then(verb),
                reenters: arm.reenter || arm.restarts,
                resets: arm.restarts,
                rests: self.chart.rests(transition, arm),
                only_if: self.only_if(&arm.only_if),
            });
        }
        Transition {
            source: transition.source.0,
            trigger: self.trigger(transition),
            trigger_text: self.captions.get(&self.chart.trigger_text(transition)).unwrap_or_default(),
            guards: self.each(transition.written_guards(), Self::code),
            only_if: self.only_if(&transition.only_if),
            arms,
            avoids_repeats: transition.avoids_repeats,
            action: transition.action.as_ref().map(|call| self.code(call)),
            location: Location::of(&transition.location),
            made_by: self.maker(transition.made_by.as_ref()),
        }
    }

    #[inline]
    fn trigger(&self, transition: &model::Transition) -> Trigger {
        match &transition.trigger {
            _ if transition.is_implied() => Trigger::Implied,
            _ if transition.is_cooldown() => Trigger::Cooldown,
            _ if transition.purpose == Purpose::Requires => Trigger::Requires,
            _ if transition.purpose == Purpose::Commit => Trigger::Commit,
            _ if transition.purpose == Purpose::Retry => Trigger::Retry,
            model::Trigger::Event(cases) => {
                let names = self.each(cases, |_, case| {
                    case.as_ref()
                        .map_or(ANY_EVENT, |variant| borrowed(&variant.name.text).trim_start_matches("r#"))
                });
                if transition.defers { Trigger::Defer(names) } else { Trigger::Event(names) }
            }
            model::Trigger::Signal(signal) => match signal.kind {
                SignalKind::Done => Trigger::Done(signal.state.0),
                SignalKind::Entered => Trigger::Entered(signal.state.0),
                SignalKind::Exited => Trigger::Exited(signal.state.0),
            },
            model::Trigger::Timer(timer) if timer.repeats => Trigger::Every,
            model::Trigger::Timer(_) => Trigger::After,
            model::Trigger::Eventless { .. } | model::Trigger::None => Trigger::Eventless,
        }
    }

    #[inline]
    fn code(&self, call: &model::Call) -> Code {
        Code {
            text: call.text.as_ref().map_or("", borrowed),
            location: Location::of(&call.location),
            only_if: self.only_if(&call.only_if),
            emits: self.each(&call.needs.emits, |_, name| borrowed(name)),
            tests: self.each(&call.needs.tested_states, |_, state| state.map(|state| state.0)),
        }
    }

    #[inline]
    fn target(&self, target: &model::Target) -> Target {
        target.history.map_or(Target::State(target.state.0), |history| Target::History(history.0))
    }

    #[inline]
    fn only_if(&self, conditions: &[Condition]) -> Option<&'static str> {
        self.captions.get(&self.chart.condition_text(conditions))
    }

    #[inline]
    fn maker(&self, maker: Option<&model::Maker>) -> Option<&'static str> {
        self.captions.get(&maker?.to_string())
    }

    fn each<T, U>(&self, items: &[T], view: fn(&Self, &T) -> U) -> Vec<U> {
        let mut views = Vec::new();
        for item in items {
            views.push(view(self, item));
        }
        views
    }
}

#[inline]
fn verb(verb: model::Verb) -> Option<Verb> {
    match verb {
        model::Verb::End { task, ending: Ending::Failure } => Some(Verb::Fail(task.0)),
        model::Verb::End { task, .. } | model::Verb::Complete(task) => Some(Verb::Succeed(task.0)),
        model::Verb::Reconsider(select) | model::Verb::Choose(select) => Some(Verb::Reconsider(select.0)),
        model::Verb::Idle(_) => None,
    }
}

impl Location {
    #[inline]
    pub(crate) fn of(location: &model::Location) -> Self {
        Self { file: borrowed(&location.file), line: location.line }
    }
}
