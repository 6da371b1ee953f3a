//! A trace as text for people.

use core::fmt::{self, Display, Formatter, Write};
use core::time::Duration;

use super::{Active, Entry, Kind, Trace, TransitionRef};
use crate::Ending;

impl Display for Trace {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.dropped > 0 {
            writeln!(f, "Earlier entries dropped: {}.", self.dropped)?;
        } else if !self.active_at_start.is_empty() {
            writeln!(f, "Recording began after the machine had started.")?;
        }
        if !self.active_at_start.is_empty() {
            writeln!(f, "Active at {}: {}", seconds(self.start, 0), listed(&self.active_at_start))?;
        }
        self.entries.iter().try_for_each(|entry| writeln!(f, "{entry:#}"))
    }
}

/// With `{:#}`, it is a line of the log: its id and time come first, and its cause and source line last.
impl Display for Entry {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return self.summarise(f);
        }
        write!(f, "{:>5} {}  ", self.id, seconds(self.time, 4))?;
        self.summarise(f)?;
        if let Some((count @ 2.., until)) = self.kind.repeats() {
            write!(f, ", {count} times until {}", seconds(until, 0))?;
        }
        if let Some(cause) = self.cause {
            write!(f, "  <- {cause}")?;
        }
        match &self.kind {
            Kind::Transition(taken) => write!(f, "  ({}:{})", one_line(&taken.file), taken.line),
            Kind::Refused(refusal) => write!(f, "  ({}:{})", one_line(&refusal.file), refusal.line),
            Kind::Held(hold) => write!(f, "  ({}:{})", one_line(&hold.clause.file), hold.clause.line),
            _ => Ok(()),
        }
    }
}

impl Entry {
    #[inline]
    fn summarise(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let f = &mut OneLine(f);
        if let Some(slot) = &self.slot {
            write!(f, "{slot}: ")?;
        }
        let chart = self.chart.as_deref().unwrap_or_default();
        match &self.kind {
            Kind::Started => write!(f, "start {chart}"),
            Kind::Stopped => write!(f, "stop {chart}"),
            Kind::Event(event) => write!(f, "event {event}"),
            Kind::Raised(event) => write!(f, "raise {event}"),
            Kind::Sent(event, None) => write!(f, "send {event}"),
            Kind::Sent(event, Some(delay)) => write!(f, "send {event} in {delay:?}"),
            Kind::Emitted(event) => write!(f, "emit {event}"),
            Kind::Timer(timer) => write!(f, "timer {} {}", timer.source, timer.trigger),
            Kind::Transition(taken) => write!(f, "{taken}"),
            Kind::Refused(refusal) => write!(f, "guard `{}` refused {}", refusal.guard, refusal.transition),
            Kind::Entered(state) => write!(f, "enter {}", state.name),
            Kind::Exited(state) => write!(f, "exit {}", state.name),
            Kind::Failed(message) => write!(f, "error: {message}"),
            Kind::Ended(task, Ending::Success) => write!(f, "succeed {}", task.name),
            Kind::Ended(task, Ending::Failure) => write!(f, "fail {}", task.name),
            Kind::Held(hold) => write!(f, "{hold}"),
            Kind::Chose(choice) => write!(f, "{choice}"),
        }
    }
}

impl Kind {
    /// Its name in JSON lines, such as `entered`.
    #[must_use]
    #[inline]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Started => "started",
            Self::Stopped => "stopped",
            Self::Event(_) => "event",
            Self::Raised(_) => "raised",
            Self::Sent(..) => "sent",
            Self::Emitted(_) => "emitted",
            Self::Timer(_) => "timer",
            Self::Transition(_) => "transition",
            Self::Refused(_) => "refused",
            Self::Entered(_) => "entered",
            Self::Exited(_) => "exited",
            Self::Failed(_) => "failed",
            Self::Ended(..) => "ended",
            Self::Held(_) => "held",
            Self::Chose(_) => "chose",
        }
    }
}

impl Display for TransitionRef {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.source, self.trigger)?;
        let mut link = if self.trigger.ends_with(" else") { " " } else { " => " };
        for end in self.targets.iter().chain(&self.verbs) {
            write!(f, "{}{end}", core::mem::replace(&mut link, ", "))?;
        }
        Ok(())
    }
}

/// As `brain.Searching`, or `Searching` in a chart on its own.
impl Display for Active {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.slot {
            Some(slot) => write!(OneLine(f), "{slot}.{}", self.state.name),
            None => OneLine(f).write_str(&self.state.name),
        }
    }
}

#[inline]
pub(super) fn seconds(time: Duration, width: usize) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{:width$}.{:03}s", time.as_secs(), time.subsec_millis()))
}

pub(super) fn listed(items: &[impl Display]) -> impl Display {
    fmt::from_fn(move |f| {
        let mut each = items.iter().enumerate();
        each.try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
    })
}

#[inline]
pub(crate) fn one_line(text: &str) -> impl Display {
    fmt::from_fn(move |f| OneLine(f).write_str(text))
}

/// Escapes control characters, so that an event's text cannot break a line or drive a terminal.
struct OneLine<'a, 'b>(&'a mut Formatter<'b>);

impl Write for OneLine<'_, '_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| {
            if letter.is_control() {
                write!(self.0, "{}", letter.escape_debug())
            } else {
                self.0.write_char(letter)
            }
        })
    }
}
