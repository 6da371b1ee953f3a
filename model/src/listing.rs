//! The lists of event and transition names that are compiled into a machine. They quote no Rust, so that a game that
//! does not record traces does not ship its source.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{ANY_EVENT, Chart, Route, Transition, Trigger};

impl Chart {
    /// The sorted names of the events that the chart handles, emits and raises. Deferring does not count as handling.
    pub fn vocabulary<'a>(&'a self) -> [Vec<&'a str>; 3] {
        let mut lists: [Vec<&str>; 3] = Default::default();
        let mut add = |list: usize, name: &'a str| {
            if let Err(place) = lists[list].binary_search(&name) {
                lists[list].insert(place, name);
            }
        };
        for transition in self.transitions() {
            for case in if transition.defers { &[] } else { transition.cases() } {
                add(0, case.as_ref().map_or(ANY_EVENT, |variant| variant.name.plain()));
            }
        }
        for call in self.calls() {
            for (list, names) in [(1, &call.needs.emits), (2, &call.needs.raises), (2, &call.needs.sends)] {
                names.iter().for_each(|name| add(list, name));
            }
        }
        lists
    }

    /// For each of `routes`: the state that it stays inside, a space, its description and a NUL.
    pub fn route_list(&self, routes: &[Route]) -> String {
        let mut text = String::new();
        for route in routes {
            let transition = route.transition;
            text += &format!(
                "{} {} {}",
                route.scope().0,
                self[transition.source].label,
                trigger_names(self, transition)
            );
            for (index, target) in route.arm().targets.iter().enumerate() {
                text += if index == 0 { " => " } else { ", " };
                text += self.label_of(target);
            }
            if let Some(verb) = route.arm().verb_text() {
                text += &format!(" => {verb}");
            }
            text += &format!(" (line {})\0", transition.location.line);
        }
        text
    }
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
