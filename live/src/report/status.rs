//! A status as rows of text, each with its notes.

use std::time::Duration;

use serde_json::{Value, json};
use walkon::Ending;
use walkon::status::{Hold, MachineStatus, Reading, StateStatus, Wait};

use crate::group::catalogue::{Part, find};

/// In characters.
const LONGEST_VALUE: usize = 200;

pub(super) fn machine(machine: &MachineStatus, parts: &[Part]) -> Value {
    let name = machine.states.first().map_or("", |own| own.name);
    let mut rows = Vec::new();
    for (index, each) in machine.states.iter().enumerate() {
        state(each, if index == 0 { "chart" } else { "state" }, &mut rows);
    }
    machine.kept.iter().for_each(|kept| state(kept, "kept", &mut rows));
    for Hold { state, text, time_left, .. } in &machine.cooldowns {
        rows.push(row("timer", 1, format!("{state}'s {text}"), time_left.map(left), None));
    }
    for stored in &machine.stored {
        let note = match (stored.deferred_by, stored.time_left) {
            (Some(state), _) => format!("deferred by {state}"),
            (None, Some(delay)) => format!("arrives in {}", time(delay)),
            (None, None) => "arrives at the next tick".into(),
        };
        rows.push(row("event", 1, format!("event {}", cut(&stored.event)), [note], None));
    }
    let note = machine.ending.map(ending).or((!machine.is_started).then_some("not started"));
    let mut report =
        json!({ "part": find(parts, machine.slot, name), "slot": machine.slot, "name": name, "note": note });
    report["rows"] = rows.into();
    report
}

fn state(state: &StateStatus, kind: &str, rows: &mut Vec<Value>) {
    let mut notes = Vec::from_iter((kind == "kept").then(|| "kept".to_owned()));
    notes.extend(state.ending.map(|own| ending(own).into()));
    notes.extend((state.retries > 0).then(|| format!("retry {}", state.retries)));
    notes.extend(state.elapsed.map(|elapsed| format!("for {}", time(elapsed))));
    rows.push(row(kind, state.depth, state.name.into(), notes, None));
    let depth = state.depth + 1;
    for datum in &state.data {
        let text = format!("{} = {}", datum.name, datum.value.as_deref().map_or("..".into(), cut));
        let kind = if datum.is_claim { "claim" } else { "datum" };
        rows.push(row(kind, depth, text, datum.is_claim.then(|| "claimed".into()), None));
    }
    for wait in &state.waits {
        let kind = if wait.time_left.is_some() { "timer" } else { "wait" };
        rows.push(row(
            kind,
            depth,
            wait.text.clone(),
            wait_notes(wait),
            wait.location.map(|at| at.to_string()),
        ));
    }
    for score in &state.scores {
        let mut notes = Vec::from_iter(reading(score.value, number));
        notes.extend(score.is_running.then(|| "running".into()));
        notes.extend(score.is_tried.then(|| "tried".into()));
        notes.extend(score.held_by.iter().map(held));
        rows.push(row("score", depth, format!("score of {}", score.state), notes, None));
    }
    if let Some(margin) = state.margin {
        rows.push(row("score", depth, "margin".into(), reading(margin, number), None));
    }
}

fn row(
    kind: &str,
    depth: usize,
    text: String,
    notes: impl IntoIterator<Item = String>,
    location: Option<String>,
) -> Value {
    let notes = Vec::from_iter(notes).join(", ");
    Value::Array(vec![kind.into(), depth.into(), text.into(), notes.into(), location.into()])
}

fn wait_notes(wait: &Wait) -> Vec<String> {
    let mut notes = Vec::from_iter(wait.is_due.then(|| "due".into()));
    notes.extend(wait.time_left.map(left));
    notes.extend(wait.guard.and_then(|guard| reading(guard, |holds| holds.to_string())));
    notes.extend(wait.is_overruled.then(|| "another goes first".into()));
    notes.extend(wait.held_by.iter().map(held));
    notes
}

fn held(hold: &Hold) -> String {
    let verb = if hold.is_certain { "held" } else { "may be held" };
    let span = hold.time_left.map(|span| format!(" for {}", time(span))).unwrap_or_default();
    format!("{verb}{span} by {}'s {}", hold.state, hold.text)
}

fn reading<T>(reading: Reading<T>, text: fn(T) -> String) -> Option<String> {
    match reading {
        Reading::Is(value) => Some(text(value)),
        Reading::Random => Some("random".into()),
        Reading::NotAsked => None,
    }
}

fn ending(ending: Ending) -> &'static str {
    match ending {
        Ending::Success => "succeeded",
        Ending::Failure => "failed",
    }
}

fn number(value: f64) -> String {
    format!("{value:.3}")
}

fn left(span: Duration) -> String {
    format!("{} left", time(span))
}

fn time(span: Duration) -> String {
    format!("{:.2}s", span.as_secs_f64())
}

fn cut(value: &str) -> String {
    value
        .char_indices()
        .nth(LONGEST_VALUE)
        .map_or_else(|| value.into(), |(end, _)| format!("{}…", &value[..end]))
}
