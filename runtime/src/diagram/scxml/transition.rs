//! Transitions, with their events and conditions.

use alloc::{format, string::String, vec::Vec};

use super::content::timer_event;
use super::{Export, ROOT, code, is_timer};
use crate::outline::{Arm, Code, StateKind, Target, Transition, Trigger};

/// The event that stands for `on entered(S)` or `on exited(S)`.
pub(super) fn signal_event(trigger: &Trigger) -> String {
    match trigger {
        Trigger::Entered(state) => format!("entered-{state}"),
        Trigger::Exited(state) => format!("exited-{state}"),
        _ => String::new(),
    }
}

impl Export<'_> {
    pub(super) fn transition(&mut self, number: usize, transition: &Transition) {
        let event = self.event(number, transition);
        let mut terms = Vec::from_iter(transition.only_if.map(|switches| self.switches(switches)));
        if matches!(transition.trigger, Trigger::Event(_) | Trigger::Defer(_))
            && transition.trigger_text.contains(['(', '{'])
        {
            self.xml.mark("a pattern for an event's payload");
            terms.push(code::rust(transition.trigger_text));
        }
        terms.extend(transition.guards.iter().map(|guard| self.guard(guard)));
        if let Trigger::Defer(_) = transition.trigger {
            self.xml.open("transition", &[("event", &event), ("cond", &all(&terms))]);
            self.xml.script("keeping an event for later", transition.trigger_text);
            return self.xml.close();
        }
        let mut is_certain = false;
        for arm in &transition.arms {
            let terms = [terms.clone(), self.arm_terms(arm)].concat();
            is_certain |= terms.is_empty();
            self.arm(number, transition, arm, &event, &all(&terms));
        }
        // `every` keeps its beat when its guard says no.
        if transition.trigger == Trigger::Every && !is_certain {
            self.xml.open("transition", &[("event", &event)]);
            self.start_timer(number, transition);
            self.xml.close();
        }
    }

    fn arm(&mut self, number: usize, transition: &Transition, arm: &Arm, event: &str, condition: &str) {
        let (states, source) = (&self.outline.states, transition.source);
        let is_inside = |&target: &Target| match target {
            Target::State(state) => self.lineage(state).skip(1).any(|outer| outer == source),
            Target::History(history) => {
                self.lineage(self.outline.histories[history].owner).any(|outer| outer == source)
            }
        };
        let can_stay = source == ROOT || (states[source].kind == StateKind::State && !arm.reenters);
        let is_internal = can_stay && !arm.targets.is_empty() && arm.targets.iter().all(is_inside);
        let finishes = matches!(arm.targets[..], [Target::State(state)]
            if states[state].kind == StateKind::Final && states[state].parent == Some(ROOT));
        let kind = if is_internal && !finishes { "internal" } else { "" };
        let targets = self.names(&arm.targets);
        self.xml.open(
            "transition",
            &[("event", event), ("cond", condition), ("target", &targets), ("type", kind)],
        );
        if arm.resets && states[source].parent.is_none_or(|parent| states[parent].kind == StateKind::Parallel)
        {
            self.xml.script("a reset that leaves all else alone", &format!("reset {}", states[source].name));
        }
        if transition.trigger == Trigger::Every && (arm.targets.is_empty() || !kind.is_empty()) {
            self.start_timer(number, transition);
        }
        transition.action.iter().for_each(|action| self.action(action));
        self.xml.close();
    }

    fn arm_terms(&mut self, arm: &Arm) -> Vec<String> {
        let mut terms = Vec::from_iter(arm.only_if.map(|switches| self.switches(switches)));
        if let Some(weight) = arm.weight {
            self.xml.mark("an arm of `one_of`, which is drawn by weight");
            terms.push(code::rust(&format!("drawn with weight {weight}")));
        }
        if arm.rests {
            let active = arm.targets.iter().map(|&target| match target {
                Target::State(state) => code::is_in(&self.ids.states[state]),
                Target::History(history) => {
                    code::is_in(&self.ids.states[self.outline.histories[history].owner])
                }
            });
            terms.push(format!("!({})", Vec::from_iter(active).join(" && ")));
        }
        terms
    }

    fn event(&mut self, number: usize, transition: &Transition) -> String {
        match &transition.trigger {
            Trigger::Event(names) | Trigger::Defer(names) if names.contains(&"_") => self.any_event(),
            Trigger::Event(names) | Trigger::Defer(names) => {
                if names.contains(&"done") {
                    self.xml.mark("an event called `done`, which here matches every done.state event too");
                }
                self.event_names(names)
            }
            Trigger::Done(state) => format!("done.state.{}", self.ids.states[*state]),
            Trigger::After | Trigger::Every => timer_event(number),
            other => signal_event(other),
        }
    }

    /// `*` would also match the events that stand for timers, signals and final states.
    fn any_event(&mut self) -> String {
        let outline = self.outline;
        let makes_event = |each: &Transition| is_timer(each) || !signal_event(&each.trigger).is_empty();
        let has_done =
            outline.states.iter().any(|state| state.kind == StateKind::Final && state.parent != Some(ROOT));
        if !has_done && !outline.transitions.iter().any(makes_event) {
            return "*".into();
        }
        self.xml.mark("`_`, which here matches only the events listed: add any that the chart does not name");
        let heard = outline.transitions.iter().flat_map(|transition| match &transition.trigger {
            Trigger::Event(names) | Trigger::Defer(names) => &names[..],
            _ => &[],
        });
        let mut names =
            Vec::from_iter(heard.chain(self.vocabulary.raises).chain(self.vocabulary.emits).copied());
        names.retain(|&name| name != "_");
        names.sort_unstable();
        names.dedup();
        if names.is_empty() { "any-event".into() } else { self.event_names(&names) }
    }

    fn event_names(&mut self, names: &[&str]) -> String {
        Vec::from_iter(names.iter().map(|name| self.event_name(name))).join(" ")
    }

    fn guard(&mut self, guard: &Code) -> String {
        let condition = code::condition(guard, &self.ids.states).unwrap_or_else(|| {
            self.xml.mark("a guard in Rust");
            code::rust(guard.text)
        });
        match guard.only_if {
            Some(switches) => format!("!({}) || ({condition})", self.switches(switches)),
            None => condition,
        }
    }

    /// Reads names joined by `!`, `&&` and brackets. Each is a switch, or a sub-chart's test of a final state.
    pub(super) fn switches(&mut self, mut text: &str) -> String {
        let is_operator = |letter: char| "!&() ".contains(letter);
        let (mut condition, mut has_switch) = (String::new(), false);
        while let Some(start) = text.find(|letter| !is_operator(letter)) {
            condition += &text[..start];
            text = &text[start..];
            let (term, rest) = self.state_test(text).unwrap_or_else(|| {
                has_switch = true;
                let (switch, rest) = text.split_at(text.find(is_operator).unwrap_or(text.len()));
                (code::rust(switch), rest)
            });
            condition += &term;
            text = rest;
        }
        condition += text;
        if has_switch {
            self.xml.mark("a switch, which is chart data");
        }
        condition
    }

    /// The `is_in!` that `text` starts with, and what follows it. An imported state's name may hold brackets.
    fn state_test<'t>(&self, text: &'t str) -> Option<(String, &'t str)> {
        let text = text.strip_prefix("is_in!(")?;
        let states = self.outline.states.iter().zip(&self.ids.states).skip(1);
        let tests =
            states.filter_map(|(state, id)| Some((id, text.strip_prefix(state.name)?.strip_prefix(')')?)));
        tests.min_by_key(|(_, rest)| rest.len()).map(|(id, rest)| (code::is_in(id), rest))
    }
}

fn all(terms: &[String]) -> String {
    let bracket = |term: &String| {
        if terms.len() > 1 && term.contains("||") { format!("({term})") } else { term.clone() }
    };
    Vec::from_iter(terms.iter().map(bracket)).join(" && ")
}
