//! A trace's latest entries, and its answers to why and why not.

use std::collections::HashSet;

use serde_json::{Value, json};
use walkon::trace::{Entry, Kind, Trace};

use crate::group::catalogue::{Part, find};
use crate::request::StateName;

const LONGEST_LOG: usize = 60;
const RECONSIDER: &str = "reconsider";

/// Newest first. A `select` that reconsiders on a timer would fill the log, so only its last idle round is kept.
pub(super) fn latest(trace: &Trace) -> Vec<Entry> {
    let mut seen = HashSet::new();
    let is_news = |entry: &&Entry| {
        let subject = match &entry.kind {
            Kind::Timer(own) if own.verbs == [RECONSIDER] => return false,
            Kind::Transition(own) if own.verbs == [RECONSIDER] => own.index,
            Kind::Chose(choice) if choice.winner == choice.running => choice.select.index,
            Kind::Held(hold) if hold.transition.as_ref().is_some_and(|held| held.trigger == RECONSIDER) => {
                hold.clause.index
            }
            _ => return true,
        };
        seen.insert((entry.slot.clone(), entry.kind.name(), subject))
    };
    trace.entries.iter().rev().filter(is_news).take(LONGEST_LOG).cloned().collect()
}

pub(super) fn answer(trace: &Trace, StateName { part, state }: &StateName, parts: &[Part]) -> Option<Value> {
    let name = parts.get(*part)?.slot.map_or_else(|| state.clone(), |slot| format!("{slot}.{state}"));
    let asked = parts[*part].state(state);
    let (why, why_not) = (trace.why(&name), trace.why_not(&name));
    let entries = |entries: &[&Entry]| Value::from_iter(entries.iter().map(|each| entry(each, parts, asked)));
    Some(
        json!({ "part": part, "state": state, "why": entries(why.chain()), "whyNot": entries(why_not.refusals()) }),
    )
}

/// A choice leads to the score of the `asked` state or of one around it, and else to the winner's.
pub(super) fn entry(entry: &Entry, parts: &[Part], asked: Option<usize>) -> Value {
    let (transition, location) = match &entry.kind {
        Kind::Transition(own) | Kind::Timer(own) => (Some(own.index), Some((&own.file, own.line))),
        Kind::Refused(refusal) => (Some(refusal.transition.index), Some((&refusal.file, refusal.line))),
        Kind::Held(hold) => (
            Some(hold.transition.as_ref().unwrap_or(&hold.clause).index),
            Some((&hold.clause.file, hold.clause.line)),
        ),
        _ => (None, None),
    };
    let part = entry.chart.as_ref().and_then(|chart| find(parts, entry.slot.as_deref(), chart));
    let location = location.map(|(file, line)| format!("{file}:{line}")).or_else(|| {
        let Kind::Chose(choice) = &entry.kind else { return None };
        let states = &parts[part?].outline.states;
        let mut lineage = std::iter::successors(asked, |&state| states.get(state)?.parent);
        let child = lineage.find(|&state| choice.candidates.iter().any(|each| each.state.index == state));
        let child = child.or_else(|| Some(choice.candidates.get(choice.winner?)?.state.index))?;
        Some(states.get(child)?.scores.last()?.location.to_string())
    });
    let text = match entry.kind.repeats() {
        Some((count @ 2.., _)) => format!("{entry}, {count} times"),
        _ => entry.to_string(),
    };
    let time = entry.time.as_secs_f64();
    Value::Array(vec![
        time.into(),
        entry.kind.name().into(),
        text.into(),
        location.into(),
        part.into(),
        transition.into(),
    ])
}
