//! The simulator's `World`. The chart's Rust is not run: each value that it would give is an input that the user sets.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use walkon_compiler::model::interpreter::{Deed, Effect, Note, Occasion, Request, World};
use walkon_compiler::model::{
    ANY_EVENT, Call, Chart, Condition, Delay, Input as Given, Name, Purpose, ROOT, StateId, StoreId, Stream,
    Transition,
};
use walkon_compiler::tool;

use crate::Result;

/// The most log lines that one step keeps.
const MAX_LINES: usize = 200;

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Setting {
    Flag(bool),
    Number(f64),
    /// As in `1.5s`.
    Time(String),
}

struct Input {
    /// The code that this input stands for, so that the same code has the same value everywhere.
    name: String,
    kind: &'static str,
    value: Setting,
    /// The states in which the input matters.
    states: Vec<StateId>,
}

pub struct ByHand<'a> {
    chart: &'a Chart,
    inputs: Vec<Input>,
    random: fastrand::Rng,
    pub lines: Vec<String>,
    pub taken: Vec<String>,
}

impl<'a> ByHand<'a> {
    pub fn new(chart: &'a Chart, seed: u64) -> Self {
        let mut world = Self {
            chart,
            inputs: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
            lines: Vec::new(),
            taken: Vec::new(),
        };
        for id in chart.ids() {
            let state = &chart[id];
            for amount in state.scores.iter().chain(&state.margins).filter(|amount| amount.literal.is_none())
            {
                world.add_number(amount.call.written(), "score", state.parent.unwrap_or(id));
            }
            state.transitions.iter().for_each(|transition| world.add_transition(transition));
            let actions = state.transitions.iter().filter_map(|transition| transition.action.as_ref());
            for action in state
                .entry
                .iter()
                .chain(&state.exit)
                .chain(&state.during)
                .chain(&state.advance)
                .chain(actions)
            {
                // The effects of a block that runs on every tick start switched off, since it rarely acts on each tick.
                let is_repeated =
                    action.input == Given::Dt || state.during.iter().any(|each| each.id == action.id);
                for (name, verb, _) in effects(action).filter(|_| action.script.is_none()) {
                    world.add(name.clone(), "action", Setting::Flag(!is_repeated), id);
                    if verb == "send" {
                        world.add(
                            format!("the delay of {name}"),
                            "delay",
                            Setting::Time("1s".to_owned()),
                            id,
                        );
                    }
                }
            }
        }
        chart.clone().for_each_call(&mut |call| world.add_switches(&call.only_if));
        world
    }

    fn add_switches(&mut self, conditions: &[Condition]) {
        for condition in conditions {
            match condition {
                Condition::Switch { name, .. } => {
                    let name = format!("self.{name}");
                    let is_on = self.first_value(&name) == Some("true");
                    self.add(name, "switch", Setting::Flag(is_on), ROOT);
                }
                Condition::Not(inner) => self.add_switches(inner),
                _ => {}
            }
        }
    }

    fn add_transition(&mut self, transition: &Transition) {
        self.add_switches(&transition.only_if);
        transition.arms.iter().for_each(|arm| self.add_switches(&arm.only_if));
        // A `requires` is evaluated before its state is entered, so its input matters while the parent is active.
        let source = transition.source;
        let state =
            self.chart[source].parent.filter(|_| transition.purpose == Purpose::Requires).unwrap_or(source);
        if transition.claim.is_some() {
            return self.add(self.claim_name(transition), "claim", Setting::Flag(true), state);
        }
        for guard in
            transition.guards.iter().filter(|guard| guard.script.is_none() && !only_binds(guard, transition))
        {
            let (name, is_negated) = self.guard_name(guard, Some(transition));
            self.add(name, "guard", Setting::Flag(transition.is_eventless() == is_negated), state);
        }
        if let Some(timer) = transition.timer() {
            if let Delay::Computed(call) = &timer.delay {
                let first = self.first_value(call.written()).filter(|text| tool::duration(text).is_some());
                self.add(
                    call.written().to_owned(),
                    "delay",
                    Setting::Time(first.unwrap_or("1s").to_owned()),
                    state,
                );
            }
            timer.scales.iter().for_each(|scale| self.add_number(scale.written(), "factor", state));
        }
        match &transition.weights {
            Some(retries) if transition.purpose == Purpose::Retry => {
                self.add_number(retries.written(), "retries", state)
            }
            _ => transition
                .arms
                .iter()
                .filter_map(|arm| arm.weight.as_ref())
                .for_each(|weight| self.add_number(&weight.text, "weight", state)),
        }
    }

    fn add_number(&mut self, name: &str, kind: &'static str, state: StateId) {
        if literal(name).is_none() {
            self.add(
                name.to_owned(),
                kind,
                Setting::Number(self.first_value(name).and_then(literal).unwrap_or(1.0)),
                state,
            );
        }
    }

    fn add(&mut self, name: String, kind: &'static str, value: Setting, state: StateId) {
        match self.inputs.iter_mut().find(|input| input.name == name) {
            Some(input) => input.states.push(state),
            None => self.inputs.push(Input { name, kind, value, states: vec![state] }),
        }
    }

    /// The initial value of the field that `code` reads: for `self.reel`, the `2s` in `let reel: Duration = 2s;`.
    fn first_value(&self, code: &str) -> Option<&'a str> {
        let name = code.strip_prefix("self.")?;
        self.chart
            .stores
            .iter()
            .find_map(|store| store.fields[store.position(name)?].value.as_ref()?.text.as_deref())
    }

    /// The name of the input for `guard`, and whether the guard negates it. `!a.b(c)` is the input `a.b(c)`, negated.
    fn guard_name(&self, guard: &Call, transition: Option<&Transition>) -> (String, bool) {
        let Some(text) = guard.text.as_deref() else {
            return (
                format!(
                    "the payload fits {}",
                    transition.map(|each| self.chart.trigger_text(each)).unwrap_or_default()
                ),
                false,
            );
        };
        match (syn::parse_str::<syn::Expr>(text), text.strip_prefix('!')) {
            (Ok(syn::Expr::Unary(_)), Some(rest)) => (rest.trim().to_owned(), true),
            _ => (text.to_owned(), false),
        }
    }

    fn claim_name(&self, claim: &Transition) -> String {
        format!("{} finds a {}", self.chart[claim.source].label, claim.claim.as_deref().unwrap_or_default())
    }

    pub fn set(&mut self, name: &str, value: &Setting) -> Result<()> {
        if let Setting::Time(time) = value {
            super::duration(time)?;
        }
        // An unknown name is ignored, since an edit may have removed its code after the step was recorded.
        self.inputs
            .iter_mut()
            .filter(|input| input.name == name)
            .for_each(|input| input.value = value.clone());
        Ok(())
    }

    pub fn inputs(&self, active: &[StateId]) -> Value {
        let each = |Input { name, kind, value, states }: &Input| json!({ "name": name, "kind": kind, "value": value, "counts": states.iter().any(|state| *state == ROOT || active.contains(state)) });
        self.inputs.iter().map(each).collect()
    }

    fn value(&self, name: &str) -> Option<&Setting> {
        self.inputs.iter().find(|input| input.name == name).map(|input| &input.value)
    }

    fn flag(&self, name: &str) -> bool {
        matches!(self.value(name), Some(Setting::Flag(true)))
    }

    fn number(&self, name: &str) -> f64 {
        if let Some(Setting::Number(number)) = self.value(name) {
            *number
        } else {
            literal(name).unwrap_or(1.0)
        }
    }

    fn time(&self, name: &str) -> Duration {
        if let Some(Setting::Time(time)) = self.value(name) {
            tool::duration(time).unwrap_or_default()
        } else {
            Duration::from_secs(1)
        }
    }
}

/// Whether `guard` only binds a payload, with a pattern that always matches.
fn only_binds(guard: &Call, transition: &Transition) -> bool {
    guard.text.is_none()
        && transition.done.is_none()
        && transition.cases().iter().flatten().all(|case| case.restriction.is_none())
}

fn literal(text: &str) -> Option<f64> {
    text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Each event that `action` may raise, emit or send, as the name of the input that enables it, the verb and the event.
fn effects(action: &Call) -> impl Iterator<Item = (String, &'static str, &str)> {
    let verbs =
        [("raise", &action.needs.raises), ("emit", &action.needs.emits), ("send", &action.needs.sends)];
    let all = verbs.into_iter().flat_map(|(verb, events)| events.iter().map(move |event| (verb, &**event)));
    all.filter(|(_, event)| *event != ANY_EVENT)
        .map(|(verb, event)| (format!("{verb}!({event}) on line {}", action.location.line), verb, event))
}

impl World for ByHand<'_> {
    type Event = String;

    fn variant<'a>(&'a self, event: &'a String) -> &'a str {
        event
    }

    fn event(&self, name: &str) -> String {
        name.to_owned()
    }

    fn holds(&mut self, call: &Call, occasion: &Occasion<String>, _: &[bool]) -> bool {
        let (name, is_negated) = self.guard_name(call, occasion.transition);
        occasion.transition.is_some_and(|transition| only_binds(call, transition))
            || self.flag(&name) != is_negated
    }

    fn claim(&mut self, request: &Request, occasion: &Occasion<String>, _: &[bool]) -> bool {
        !matches!(request.deed, Deed::Ask | Deed::AskOrWait)
            || occasion.transition.is_some_and(|claim| self.flag(&self.claim_name(claim)))
    }

    fn run(&mut self, call: &Call, _: &Occasion<String>, _: &[bool]) -> Vec<Effect<String>> {
        let chosen =
            effects(call).filter(|(name, ..)| self.flag(name)).map(|(name, verb, event)| match verb {
                "raise" => Effect::Raise(event.to_owned()),
                "emit" => Effect::Emit(event.to_owned()),
                _ => Effect::Send(event.to_owned(), Some(self.time(&format!("the delay of {name}")))),
            });
        chosen.collect()
    }

    fn delay(&mut self, call: &Call, _: &Occasion<String>, _: &[bool]) -> Duration {
        self.time(call.written())
    }

    fn numbers(&mut self, call: &Call, occasion: &Occasion<String>, _: &[bool]) -> Vec<f64> {
        let is_weights = |each: &&Transition| {
            each.purpose != Purpose::Retry
                && each.weights.as_ref().is_some_and(|weights| weights.id == call.id)
        };
        let Some(transition) = occasion.transition.filter(is_weights) else {
            return vec![self.number(call.written())];
        };
        let mut numbers = Vec::new();
        for weight in transition.arms.iter().filter_map(|arm| arm.weight.as_ref()) {
            numbers.resize(numbers.len().max(weight.index + 1), 0.0);
            numbers[weight.index] = self.number(&weight.text);
        }
        numbers
    }

    fn is_switched_on(&self, _: StoreId, switch: &Name) -> bool {
        self.flag(&format!("self.{switch}"))
    }

    fn draw_delay(&mut self, start: Duration, end: Duration, _: bool) -> Duration {
        start + end.saturating_sub(start).mul_f64(self.random.f64())
    }

    fn draw_arm(&mut self, _: Stream, weights: &[f64]) -> Option<usize> {
        let mut rest = self.random.f64() * weights.iter().map(|weight| weight.max(0.0)).sum::<f64>();
        weights.iter().position(|&weight| {
            rest -= weight.max(0.0);
            weight > 0.0 && rest <= 0.0
        })
    }

    fn note(&mut self, note: Note<String>) {
        let chart = self.chart;
        let line = match note {
            Note::Entered(ROOT) | Note::Exited(ROOT) => return,
            Note::Entered(state) => format!("enter {}", chart[state].label),
            Note::Exited(state) => format!("exit {}", chart[state].label),
            Note::Ended(state, ending) => {
                format!("{} ends in {}", chart[state].label, format!("{ending:?}").to_lowercase())
            }
            Note::Emitted(event) => format!("emit {event}"),
            Note::Taken(route) => {
                let key = format!("t{}", route.transition.id.0);
                if !self.taken.contains(&key) {
                    self.taken.push(key);
                }
                if matches!(route.transition.purpose, Purpose::Implied(_)) {
                    return;
                }
                format!("{}: {}", chart[route.transition.source].label, chart.taken_text(route.transition))
            }
        };
        match self.lines.len() {
            ..MAX_LINES => self.lines.push(line),
            MAX_LINES => self.lines.push("and more".to_owned()),
            _ => {}
        }
    }
}
