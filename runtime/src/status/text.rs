//! A status as text for people.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::time::Duration;

use super::{Datum, Hold, MachineStatus, Reading, Score, StateStatus, Status, StoredEvent, Wait, WaitKind};
use crate::Ending;
use crate::trace::log::one_line;
use crate::tuning::spelling::{rough, rough_time};

/// Notes stand in one column, after the longest line that is no wider than this.
const WIDEST_ALIGNED: usize = 56;

/// A value is cut after this many characters.
const LONGEST_VALUE: usize = 100;

/// Each line with its indentation, and its notes.
#[derive(Default)]
struct Lines(Vec<(String, String)>);

impl Display for Status {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut lines = Lines::default();
        self.machines.iter().for_each(|machine| lines.machine(machine));
        if lines.0.is_empty() {
            return writeln!(f, "no components");
        }
        let widths =
            lines.0.iter().filter(|(_, notes)| !notes.is_empty()).map(|(text, _)| text.chars().count());
        let width = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        lines.0.iter().try_for_each(|(text, notes)| match notes.is_empty() {
            true => writeln!(f, "{text}"),
            false => writeln!(f, "{text:width$}  [{notes}]"),
        })
    }
}

impl Lines {
    #[inline]
    fn add(&mut self, depth: usize, text: &str, notes: &[String]) {
        self.0.push((
            format!("{}{}", "  ".repeat(depth), one_line(text)),
            one_line(&notes.join(", ")).to_string(),
        ));
    }

    #[inline]
    fn machine(&mut self, machine: &MachineStatus) {
        let Some((own, states)) = machine.states.split_first() else { return };
        let note = match machine.ending {
            Some(Ending::Success) => Some("finished"),
            Some(Ending::Failure) => Some("finished in failure"),
            None if machine.is_started => None,
            None if states.is_empty() => Some("not started"),
            None => Some("loaded, and catches up at its next step"),
        };
        let name = machine.slot.map_or(own.name.into(), |slot| format!("{slot}: {}", own.name));
        self.add(0, &name, &Vec::from_iter(note.map(String::from)));
        self.contents(own);
        states.iter().for_each(|state| self.state(state, None));
        machine.kept.iter().for_each(|state| self.state(state, Some("kept")));
        for cooldown in &machine.cooldowns {
            self.add(1, &clause(cooldown), &Vec::from_iter(cooldown.time_left.map(left)));
        }
        machine.stored.iter().for_each(|stored| self.stored(stored));
    }

    #[inline]
    fn state(&mut self, state: &StateStatus, note: Option<&str>) {
        let mut notes = Vec::from_iter(note.map(String::from));
        notes.extend(state.ending.map(|ending| match ending {
            Ending::Success => "succeeded".into(),
            Ending::Failure => "failed".into(),
        }));
        notes.extend((state.retries > 0).then(|| format!("retry {}", state.retries)));
        self.add(state.depth, state.name, &notes);
        self.contents(state);
    }

    #[inline]
    fn contents(&mut self, state: &StateStatus) {
        let depth = state.depth + 1;
        for Datum { name, value, is_claim } in &state.data {
            let notes = Vec::from_iter(is_claim.then(|| "claimed".into()));
            self.add(depth, &format!("{name} = {}", value.as_deref().map_or("..".into(), cut)), &notes);
        }
        if let Some(elapsed) = state.elapsed {
            self.add(depth, &format!("elapsed() = {}", time(elapsed)), &[]);
        }
        state.waits.iter().for_each(|wait| self.add(depth, &wait.text, &wait_notes(wait)));
        for score in &state.scores {
            self.add(depth, &format!("score of {}", score.state), &score_notes(score));
        }
        if let Some(margin) = state.margin {
            self.add(depth, "margin", &Vec::from_iter(reading(margin, rough)));
        }
    }

    #[inline]
    fn stored(&mut self, StoredEvent { event, deferred_by, time_left }: &StoredEvent) {
        let note = match (deferred_by, time_left) {
            (Some(state), _) => format!("deferred by {state}"),
            (None, Some(delay)) => format!("arrives in {}", time(*delay)),
            (None, None) => "arrives at the next tick".into(),
        };
        self.add(1, &format!("event {}", cut(event)), &[note]);
    }
}

#[inline]
fn wait_notes(wait: &Wait) -> Vec<String> {
    let mut notes = Vec::from_iter(wait.is_due.then(|| "due".into()));
    notes.extend(wait.time_left.map(left));
    if wait.kind == WaitKind::Timer && notes.is_empty() {
        notes.push("starts at the next step".into());
    }
    notes.extend(wait.guard.and_then(|guard| reading(guard, |holds| holds.to_string())));
    notes.extend(wait.is_overruled.then(|| "another goes first".into()));
    notes.extend(wait.held_by.iter().map(held));
    notes
}

#[inline]
fn score_notes(score: &Score) -> Vec<String> {
    let mut notes = Vec::from_iter(reading(score.value, rough));
    notes.extend(score.is_running.then(|| "running".into()));
    notes.extend(score.is_tried.then(|| "tried".into()));
    notes.extend(score.held_by.iter().map(held));
    notes
}

#[inline]
fn reading<T>(reading: Reading<T>, text: fn(T) -> String) -> Option<String> {
    match reading {
        Reading::Is(value) => Some(text(value)),
        Reading::Random => Some("random".into()),
        Reading::NotAsked => None,
    }
}

#[inline]
fn held(hold: &Hold) -> String {
    let verb = if hold.is_certain { "held" } else { "may be held" };
    let span = hold.time_left.map(|span| format!(" for {}", time(span))).unwrap_or_default();
    format!("{verb}{span} by {}", clause(hold))
}

#[inline]
fn clause(hold: &Hold) -> String {
    format!("{}'s {}", hold.state, hold.text)
}

#[inline]
fn left(span: Duration) -> String {
    format!("{} left", time(span))
}

#[inline]
fn time(span: Duration) -> String {
    rough_time(span.as_secs_f64())
}

#[inline]
fn cut(value: &str) -> String {
    value
        .char_indices()
        .nth(LONGEST_VALUE)
        .map_or_else(|| value.into(), |(end, _)| format!("{}…", &value[..end]))
}
