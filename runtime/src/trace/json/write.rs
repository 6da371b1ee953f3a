//! Writes JSON lines.

use core::fmt::{self, Display, Formatter, Write};
use core::time::Duration;

use super::{FORMAT, VERSION};
use crate::trace::names::ChartNames;
use crate::trace::{Active, Candidate, Entry, Kind, Standing, StateRef, Text, Trace, TransitionRef};
use crate::{Ending, Nanos};

impl Trace {
    /// The trace as JSON lines, which [`from_json_lines`](Self::from_json_lines) reads back.
    ///
    /// `<`, `>` and `&` are escaped too, so the text can stand inside a `<script>`.
    #[must_use]
    #[inline]
    pub fn json_lines(&self) -> impl Display {
        fmt::from_fn(|f| {
            let (start, dropped, entries) = (nanos(self.start), self.dropped, self.entries.len());
            let version = if self.charts.iter().all(|chart| chart.parents.is_empty()) { 1 } else { VERSION };
            write!(f, r#"{{"format":"{FORMAT}","version":{version},"start":{start},"dropped":{dropped}"#)?;
            write!(f, r#","entries":{entries},"active":"#)?;
            list(f, &self.active_at_start, active)?;
            if !self.charts.is_empty() {
                field(f, "charts", fmt::from_fn(|f| list(f, &self.charts, chart)))?;
            }
            f.write_str("}\n")?;
            self.entries.iter().try_for_each(|each| entry(f, each))
        })
    }
}

#[inline]
fn active(f: &mut Formatter<'_>, active: &Active) -> fmt::Result {
    write!(f, r#"{{"chart":{}"#, quoted(&active.chart))?;
    optional(f, "slot", active.slot.as_ref().map(quoted))?;
    state(f, &active.state)?;
    f.write_char('}')
}

#[inline]
fn chart(f: &mut Formatter<'_>, chart: &ChartNames) -> fmt::Result {
    write!(f, r#"{{"chart":{}"#, quoted(&chart.chart))?;
    optional(f, "slot", chart.slot.as_ref().map(quoted))?;
    field(f, "names", names(&chart.names))?;
    let parents = fmt::from_fn(|f| list(f, &chart.parents, |f, parent| parent.fmt(f)));
    optional(f, "parents", (!chart.parents.is_empty()).then_some(parents))?;
    f.write_char('}')
}

#[inline]
fn entry(f: &mut Formatter<'_>, entry: &Entry) -> fmt::Result {
    write!(f, r#"{{"id":{},"time":{},"kind":"{}""#, entry.id, nanos(entry.time), entry.kind.name())?;
    optional(f, "slot", entry.slot.as_ref().map(quoted))?;
    optional(f, "chart", entry.chart.as_ref().map(quoted))?;
    optional(f, "cause", entry.cause)?;
    match &entry.kind {
        Kind::Started | Kind::Stopped => {}
        Kind::Event(event) | Kind::Raised(event) | Kind::Emitted(event) => field(f, "event", quoted(event))?,
        Kind::Sent(event, delay) => {
            field(f, "event", quoted(event))?;
            optional(f, "delay", delay.map(nanos))?;
        }
        Kind::Timer(taken) | Kind::Transition(taken) => transition(f, taken)?,
        Kind::Refused(refusal) => {
            transition(f, &refusal.transition)?;
            field(f, "guard", quoted(&refusal.guard))?;
            field(f, "guard_file", quoted(&refusal.file))?;
            field(f, "guard_line", refusal.line)?;
        }
        Kind::Entered(changed) | Kind::Exited(changed) => state(f, changed)?,
        Kind::Failed(message) => field(f, "message", quoted(message))?,
        Kind::Ended(task, ending) => {
            state(f, task)?;
            field(f, "ending", if *ending == Ending::Success { r#""success""# } else { r#""failure""# })?;
        }
        Kind::Held(hold) => {
            field(f, "clause", nested(&hold.clause))?;
            optional(f, "held", hold.transition.as_ref().map(nested))?;
        }
        Kind::Chose(choice) => {
            state(f, &choice.select)?;
            field(f, "candidates", fmt::from_fn(|f| list(f, &choice.candidates, candidate)))?;
            optional(f, "winner", choice.winner)?;
            optional(f, "running", choice.running)?;
            field(f, "margin", format_args!(r#""{:?}""#, choice.margin))?;
        }
    }
    if let Some((count, until)) = entry.kind.repeats() {
        field(f, "count", count)?;
        field(f, "until", nanos(until))?;
    }
    f.write_str("}\n")
}

/// A score is a string, since JSON has no NaN and no infinity.
#[inline]
fn candidate(f: &mut Formatter<'_>, Candidate { state, standing }: &Candidate) -> fmt::Result {
    write!(f, r#"{{"state":{},"name":{}"#, state.index, quoted(&state.name))?;
    match standing {
        Standing::Scored(score) => field(f, "score", format_args!(r#""{score:?}""#))?,
        Standing::Barred(clause) => field(f, "clause", nested(clause))?,
        Standing::LeftOut => {}
    }
    f.write_char('}')
}

/// A transition as an object of its own.
#[inline]
fn nested(inner: &TransitionRef) -> impl Display {
    fmt::from_fn(|f| {
        write!(f, r#"{{"transition":{}{}}}"#, inner.index, fmt::from_fn(|f| after_index(f, inner)))
    })
}

#[inline]
fn state(f: &mut Formatter<'_>, state: &StateRef) -> fmt::Result {
    field(f, "state", state.index)?;
    field(f, "name", quoted(&state.name))
}

#[inline]
fn transition(f: &mut Formatter<'_>, transition: &TransitionRef) -> fmt::Result {
    field(f, "transition", transition.index)?;
    after_index(f, transition)
}

#[inline]
fn after_index(f: &mut Formatter<'_>, transition: &TransitionRef) -> fmt::Result {
    optional(f, "arm", transition.arm)?;
    field(f, "source", quoted(&transition.source))?;
    field(f, "trigger", quoted(&transition.trigger))?;
    field(f, "targets", names(&transition.targets))?;
    optional(f, "verbs", (!transition.verbs.is_empty()).then(|| names(&transition.verbs)))?;
    field(f, "file", quoted(&transition.file))?;
    field(f, "line", transition.line)
}

fn field(f: &mut Formatter<'_>, key: &str, value: impl Display) -> fmt::Result {
    write!(f, r#","{key}":{value}"#)
}

fn optional(f: &mut Formatter<'_>, key: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| field(f, key, value))
}

fn list<T>(
    f: &mut Formatter<'_>,
    items: &[T],
    write: fn(&mut Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    f.write_char('[')?;
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { "," })?;
        write(f, item)?;
    }
    f.write_char(']')
}

#[inline]
fn names(names: &[Text]) -> impl Display {
    fmt::from_fn(|f| list(f, names, |f, name| quoted(name).fmt(f)))
}

#[inline]
fn nanos(time: Duration) -> u64 {
    Nanos::from(time).get()
}

#[inline]
fn quoted(text: &Text) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for letter in text.chars() {
            match letter {
                '"' | '\\' => write!(f, "\\{letter}")?,
                '\0'..' ' | '\x7f'..='\u{9f}' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                    write!(f, "\\u{:04x}", u32::from(letter))?;
                }
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    })
}
