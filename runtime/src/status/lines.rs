//! A machine's status as lines with notes, which its `Display` and the workbench both show.
#![allow(missing_docs, reason = "only `walkon-live` names these")]

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use super::{Candidate, Datum, Hold, MachineStatus, Reading, StateStatus, StoredEvent, Wait, WaitKind};
use crate::Ending;

/// How values are written.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub seconds: fn(f64) -> String,
    pub score: fn(f64) -> String,
    /// A value is cut after this many characters.
    pub longest_value: usize,
}

#[derive(Debug)]
pub struct Line {
    /// What the line is about, such as `state`, `timer` or `claim`. The workbench styles it by this.
    pub kind: &'static str,
    pub depth: usize,
    pub text: String,
    pub notes: String,
    pub location: Option<String>,
}

impl Line {
    #[inline]
    fn new(kind: &'static str, depth: usize, text: String, notes: &[String]) -> Self {
        Self { kind, depth, text, notes: notes.join(", "), location: None }
    }
}

impl Style {
    /// The first line names the machine.
    #[inline]
    #[must_use]
    pub fn lines(self, machine: &MachineStatus) -> Vec<Line> {
        let Some((own, states)) = machine.states.split_first() else { return Vec::new() };
        let note = match machine.ending {
            Some(Ending::Success) => "finished",
            Some(Ending::Failure) => "finished in failure",
            None if machine.is_started => "",
            None if states.is_empty() => "not started",
            None => "loaded, and catches up at its next step",
        };
        let name = machine.slot.map_or(own.name.into(), |slot| format!("{slot}: {}", own.name));
        let mut lines = Vec::from([Line::new("chart", 0, name, &[note.into()])]);
        self.contents(own, &mut lines);
        states.iter().for_each(|state| self.state(state, false, &mut lines));
        machine.kept.iter().for_each(|state| self.state(state, true, &mut lines));
        for cooldown in &machine.cooldowns {
            let notes = Vec::from_iter(self.left(cooldown.time_left));
            lines.push(Line::new("timer", 1, clause(cooldown), &notes));
        }
        lines.extend(machine.stored.iter().map(|stored| self.stored(stored)));
        lines
    }

    #[inline]
    fn state(self, state: &StateStatus, is_kept: bool, lines: &mut Vec<Line>) {
        let mut notes = Vec::from_iter(is_kept.then(|| "kept".into()));
        notes.extend(state.ending.map(|ending| match ending {
            Ending::Success => "succeeded".into(),
            Ending::Failure => "failed".into(),
        }));
        notes.extend((state.retries > 0).then(|| format!("retry {}", state.retries)));
        lines.push(Line::new(if is_kept { "kept" } else { "state" }, state.depth, state.name.into(), &notes));
        self.contents(state, lines);
    }

    #[inline]
    fn contents(self, state: &StateStatus, lines: &mut Vec<Line>) {
        let depth = state.depth + 1;
        for Datum { name, value, is_claim } in &state.data {
            let text = format!("{name} = {}", value.as_deref().map_or("..".into(), |value| self.cut(value)));
            let (kind, note) = if *is_claim { ("claim", "claimed") } else { ("datum", "") };
            lines.push(Line::new(kind, depth, text, &[note.into()]));
        }
        if let Some(elapsed) = state.elapsed {
            lines.push(Line::new("datum", depth, format!("elapsed() = {}", self.time(elapsed)), &[]));
        }
        lines.extend(state.waits.iter().map(|wait| self.wait(wait, depth)));
        lines.extend(state.candidates.iter().map(|candidate| self.candidate(candidate, depth)));
        if let Some(margin) = state.margin {
            lines.push(Line::new(
                "score",
                depth,
                "margin".into(),
                &Vec::from_iter(reading(margin, self.score)),
            ));
        }
    }

    #[inline]
    fn stored(self, StoredEvent { event, deferred_by, time_left }: &StoredEvent) -> Line {
        let note = match (deferred_by, time_left) {
            (Some(state), _) => format!("deferred by {state}"),
            (None, Some(delay)) => format!("arrives in {}", self.time(*delay)),
            (None, None) => "arrives at the next tick".into(),
        };
        Line::new("event", 1, format!("event {}", self.cut(event)), &[note])
    }

    #[inline]
    fn wait(self, wait: &Wait, depth: usize) -> Line {
        let mut notes = Vec::from_iter(wait.is_due.then(|| "due".into()));
        notes.extend(self.left(wait.time_left));
        if wait.kind == WaitKind::Timer && notes.is_empty() {
            notes.push("starts at the next step".into());
        }
        notes.extend(wait.guard.and_then(|guard| reading(guard, |holds| holds.to_string())));
        notes.extend(wait.is_overruled.then(|| "another goes first".into()));
        notes.extend(wait.held_by.iter().map(|hold| self.held(hold)));
        let kind = if wait.time_left.is_some() { "timer" } else { "wait" };
        let location = wait.location.map(|location| location.to_string());
        Line { location, ..Line::new(kind, depth, wait.text.clone(), &notes) }
    }

    #[inline]
    fn candidate(self, candidate: &Candidate, depth: usize) -> Line {
        let mut notes = Vec::from_iter(reading(candidate.score, self.score));
        notes.extend(candidate.is_running.then(|| "running".into()));
        notes.extend(candidate.is_tried.then(|| "tried".into()));
        notes.extend(candidate.held_by.iter().map(|hold| self.held(hold)));
        Line::new("score", depth, format!("score of {}", candidate.state), &notes)
    }

    #[inline]
    fn held(self, hold: &Hold) -> String {
        let verb = if hold.is_certain { "held" } else { "may be held" };
        let span = hold.time_left.map(|span| format!(" for {}", self.time(span))).unwrap_or_default();
        format!("{verb}{span} by {}", clause(hold))
    }

    #[inline]
    fn left(self, span: Option<Duration>) -> Option<String> {
        span.map(|span| format!("{} left", self.time(span)))
    }

    #[inline]
    fn time(self, span: Duration) -> String {
        (self.seconds)(span.as_secs_f64())
    }

    #[inline]
    fn cut(self, value: &str) -> String {
        let end = value.char_indices().nth(self.longest_value);
        end.map_or_else(|| value.into(), |(end, _)| format!("{}…", &value[..end]))
    }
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
fn clause(hold: &Hold) -> String {
    format!("{}'s {}", hold.state, hold.text)
}
