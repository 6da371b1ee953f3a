//! The list of a chart's routes, by which an error names the transitions of a loop:
//!
//! ```text
//! const ROUTES: &'static str = "0 Shut on Push if .. => Open (line 4)\00 Open after .. => Shut (line 5)\0";
//! ```
//!
//! It holds names only, because a game that does not record must not carry its guards' source text.

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{ANY_EVENT, Chart, Transition, Trigger};

use crate::chart::generate::unit::Unit;

/// `Shape::ROUTES`.
pub fn route_list(unit: &Unit) -> TokenStream {
    let (chart, mut text) = (unit.chart, String::new());
    for route in &unit.lowered.routes {
        let transition = route.transition;
        text += &format!(
            "{} {} {}",
            route.scope().0,
            chart[transition.source].label,
            trigger_names(chart, transition)
        );
        for (index, target) in route.arm().targets.iter().enumerate() {
            text += if index == 0 { " => " } else { ", " };
            text += chart.label_of(target);
        }
        if let Some(verb) = route.arm().verb_text() {
            text += &format!(" => {verb}");
        }
        text += &format!(" (line {})\0", transition.location.line);
    }
    quote!(const ROUTES: &'static ::core::primitive::str = #text;)
}

/// The trigger and guard, with `..` in place of any Rust.
fn trigger_names(chart: &Chart, transition: &Transition) -> String {
    if let Some(word) = transition.word() {
        return if transition.is_implied() { chart.trigger_text(transition) } else { word.to_owned() };
    }
    let trigger = match &transition.trigger {
        Trigger::Eventless { is_when: true } => return "when ..".to_owned(),
        Trigger::Eventless { .. } | Trigger::Signal(_) | Trigger::None => chart.trigger_text(transition),
        Trigger::Timer(timer) => if timer.repeats { "every .." } else { "after .." }.to_owned(),
        Trigger::Event(cases) => {
            let mut names = Vec::new();
            cases
                .iter()
                .for_each(|case| names.push(case.as_ref().map_or(ANY_EVENT, |case| case.name.plain())));
            format!("{} {}", transition.event_words(), names.join(" | "))
        }
    };
    if transition.written_guards().is_empty() { trigger } else { trigger + " if .." }
}
