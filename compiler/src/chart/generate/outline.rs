//! The chart's structure as one string, which `walkon::outline` reads back. A string costs the
//! compiler nothing, where constant tables would add half to the time of a check.

use std::fmt::Write;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Generator;
use crate::chart::model::{
    Call, Chart, Condition, History, Kind, Semantics, SignalKind, State, Target, Transition, Trigger, Variant,
};
use crate::syntax::attributes::Attributes;
use crate::syntax::quotation::Location;
use crate::syntax::tokens::plain;

impl Generator<'_> {
    /// `Machine::OUTLINE`.
    pub(super) fn outline(&self) -> TokenStream {
        let mut writer = Writer { chart: self.chart, text: " ".to_owned(), files: Vec::new() };
        writer.chart();
        let text = writer.text;
        quote!(
            const OUTLINE: &'static ::core::primitive::str = ::core::concat!(::core::module_path!(), #text);
        )
    }
}

/// Writes numbers and counted strings, each followed by a space.
struct Writer<'a> {
    chart: &'a Chart,
    text: String,
    /// Each is spelt out once, and then goes by its number.
    files: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    fn chart(&mut self) {
        let chart = self.chart;
        self.string(chart.header.base.as_deref().unwrap_or_default());
        self.number(match chart.header.semantics {
            Semantics::Scxml => 0,
            Semantics::Statemate { is_synchronous } => 1 + usize::from(is_synchronous),
        });
        self.list(&chart.states, Self::state);
        self.list(&chart.histories, Self::history);
        self.list(chart.transitions(), Self::transition);
    }

    fn state(&mut self, state: &'a State) {
        self.string(&state.label);
        self.number(match state.kind {
            Kind::State => 0,
            Kind::Parallel => 1,
            Kind::Final => 2,
        });
        self.number(state.parent.map_or(0, |parent| parent.0 + 1));
        self.docs(if state.parent.is_none() { &self.chart.header.attributes } else { &state.attributes });
        self.string(state.sub_chart.as_deref().unwrap_or_default());
        self.string(state.made_by.as_deref().unwrap_or_default());
        self.list(&state.initial, Self::target);
        self.list(&state.initial_action, Self::code);
        for blocks in [&state.entry, &state.exit, &state.during] {
            self.list(blocks, Self::code);
        }
    }

    fn history(&mut self, history: &'a History) {
        self.string(&history.label);
        self.number(history.owner.0);
        self.number(history.deep.into());
        self.list(&history.default, Self::target);
        self.list(&history.default_action, Self::code);
    }

    fn transition(&mut self, transition: &'a Transition) {
        self.number(transition.source.0);
        self.trigger(transition);
        self.list(transition.written_guards(), Self::code);
        self.conditions(&transition.only_if);
        let weights = transition.weights.as_ref().map_or(&[][..], |weights| &weights.quotations);
        self.list(&transition.arms, |writer, arm| {
            writer.string(arm.weight.and_then(|weight| weights.get(weight.index)).map_or("", String::as_str));
            writer.list(&arm.targets, Self::target);
            writer.number((arm.reenter || arm.restarts).into());
            writer.number(arm.restarts.into());
            let mut resting = writer.chart.resting_arms(transition);
            writer.number(resting.any(|resting| std::ptr::eq(resting, arm)).into());
            writer.conditions(&arm.only_if);
        });
        self.list(&transition.action, Self::code);
        self.location(&transition.location);
        self.string(transition.made_by.as_deref().unwrap_or_default());
    }

    /// The trigger as it was written, and then its kind with what that needs.
    fn trigger(&mut self, transition: &'a Transition) {
        match &transition.trigger {
            Trigger::Event(cases) => {
                let pattern = |case: &Option<Variant>| {
                    case.as_ref().map_or_else(|| "_".to_owned(), |case| plain(&case.name) + &case.payload)
                };
                let word = if transition.defers { "defer" } else { "on" };
                self.string(&format!("{word} {}", Vec::from_iter(cases.iter().map(pattern)).join(" | ")));
                self.number(transition.defers.into());
                self.events(cases.iter().map(|case| case.as_ref().map(|case| &case.name)));
            }
            Trigger::Signal(signal) => {
                let (word, subject) = (signal.kind.word(), &self.chart[signal.state].label);
                let is_done = signal.kind == SignalKind::Done;
                self.string(&if is_done { format!("on {word}") } else { format!("on {word}({subject})") });
                self.number(2 + signal.kind as usize);
                self.number(signal.state.0);
            }
            Trigger::Timer(delay) => {
                let word = if delay.repeats { "every" } else { "after" };
                let scales = delay.scales.iter().map(|scale| {
                    let switch = self.condition_text(&scale.only_if);
                    let switch = if switch.is_empty() { switch } else { format!(" (if {switch})") };
                    format!(" × {}{switch}", scale.quotations.concat())
                });
                self.string(&format!(
                    "{word} {}{}",
                    delay.call.quotations.concat(),
                    String::from_iter(scales)
                ));
                self.number(5 + usize::from(delay.repeats));
            }
            Trigger::Eventless => {
                self.string(if transition.is_when { "when" } else { "always" });
                self.number(7);
            }
        }
    }

    fn code(&mut self, call: &'a Call) {
        self.string(&call.quotations.join(", "));
        self.location(&call.location);
        self.conditions(&call.only_if);
        self.events(call.needs.emits.iter().map(Option::as_ref));
        self.list(&call.needs.tested_states, |writer, state| {
            writer.number(state.map_or(0, |state| state.0 + 1))
        });
    }

    fn target(&mut self, target: &Target) {
        self.number(target.history.is_some().into());
        self.number(target.history.map_or(target.state.0, |history| history.0));
    }

    fn events(&mut self, variants: impl Iterator<Item = Option<&'a Ident>>) {
        self.list(variants, |writer, name| writer.string(&name.map_or_else(|| "_".to_owned(), plain)));
    }

    fn docs(&mut self, attributes: &Attributes) {
        let lines = attributes.doc_lines();
        self.string(Vec::from_iter(lines.iter().map(|line| line.trim())).join("\n").trim());
    }

    fn conditions(&mut self, conditions: &[Condition]) {
        self.string(&self.condition_text(conditions));
    }

    fn condition_text(&self, conditions: &[Condition]) -> String {
        let each = conditions.iter().map(|condition| match condition {
            Condition::Switch { name, .. } => plain(name),
            Condition::Not(inner) if inner.len() == 1 => format!("!{}", self.condition_text(inner)),
            Condition::Not(inner) => format!("!({})", self.condition_text(inner)),
            Condition::Outside(state) => format!("!is_in!({})", self.chart[*state].label),
        });
        Vec::from_iter(each).join(" && ")
    }

    fn location(&mut self, location: &'a Location) {
        let known = self.files.iter().position(|&file| file == location.file);
        self.number(known.unwrap_or(self.files.len()));
        if known.is_none() {
            self.files.push(&location.file);
            self.string(&location.file);
        }
        self.number(location.line);
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let items = Vec::from_iter(items);
        self.number(items.len());
        items.into_iter().for_each(|item| write(self, item));
    }

    fn string(&mut self, text: &str) {
        write!(self.text, "{} {text} ", text.len()).ok();
    }

    fn number(&mut self, number: usize) {
        write!(self.text, "{number} ").ok();
    }
}
