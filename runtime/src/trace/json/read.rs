//! Reads JSON lines back.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use super::value::{Value, parse};
use super::{FORMAT, VERSION};
use crate::Ending;
use crate::trace::names::ChartNames;
use crate::trace::{
    Active, Candidate, Choice, Entry, Hold, Kind, Refusal, Score, Standing, StateRef, Text, Trace,
    TransitionRef,
};

/// Why a text is not a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: usize,
    problem: String,
}

impl ReadError {
    /// The line that is at fault, from 1.
    #[must_use]
    #[inline]
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for ReadError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} of the trace: {}", self.line, self.problem)
    }
}

impl core::error::Error for ReadError {}

impl Trace {
    /// Reads what [`json_lines`](Self::json_lines) wrote.
    ///
    /// # Errors
    ///
    /// If the text is damaged, cut short, or of a newer version.
    #[inline]
    pub fn from_json_lines(text: &str) -> Result<Self, ReadError> {
        let text = text.trim_start_matches('\u{feff}');
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let (mut line, first) = lines.next().unwrap_or((1, "{}"));
        let (mut trace, count) =
            object(first).and_then(|value| header(&value)).map_err(|problem| ReadError { line, problem })?;
        for (number, text) in lines {
            line = number;
            let read = object(text).and_then(|value| entry(&value, trace.next_id()));
            trace.entries.push_back(read.map_err(|problem| ReadError { line, problem })?);
        }
        match trace.entries.len() {
            found if found == count => Ok(trace),
            found => Err(ReadError {
                line,
                problem: format!("it ends after {found} entries, but its header counts {count}"),
            }),
        }
    }
}

#[inline]
fn object(line: &str) -> Result<Value, String> {
    parse(line).map_err(|offset| format!("this is not JSON, from byte {}", offset + 1))
}

/// The trace without its entries, and how many of them follow.
#[inline]
fn header(value: &Value) -> Result<(Trace, usize), String> {
    if value.get::<Text>("format").as_deref() != Ok(FORMAT) {
        return Err(format!("a trace begins with a header whose `format` is \"{FORMAT}\""));
    }
    let version: u64 = value.get("version")?;
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "its version is {version}, and this release of walkon reads versions 1 to {VERSION}"
        ));
    }
    let (start, dropped, active_at_start) =
        (value.get("start")?, value.get("dropped")?, value.get("active")?);
    let charts = value.get::<Option<_>>("charts")?.unwrap_or_default();
    Ok((Trace { start, active_at_start, dropped, charts, ..Trace::default() }, value.get("entries")?))
}

#[inline]
fn entry(value: &Value, expected: u64) -> Result<Entry, String> {
    let (id, cause): (u64, Option<u64>) = (value.get("id")?, value.get("cause")?);
    if id != expected {
        return Err(format!("entry {id} stands where entry {expected} should"));
    }
    if let Some(cause) = cause.filter(|&cause| cause >= id) {
        return Err(format!("entry {id} has the cause {cause}, which is not earlier"));
    }
    let kind = match &*value.get::<Text>("kind")? {
        "started" => Kind::Started,
        "stopped" => Kind::Stopped,
        "event" => Kind::Event(value.get("event")?),
        "raised" => Kind::Raised(value.get("event")?),
        "sent" => Kind::Sent(value.get("event")?, value.get("delay")?),
        "emitted" => Kind::Emitted(value.get("event")?),
        "timer" => Kind::Timer(transition(value)?),
        "transition" => Kind::Transition(transition(value)?),
        "refused" => Kind::Refused(Refusal {
            transition: transition(value)?,
            guard: value.get("guard")?,
            file: value.get("guard_file")?,
            line: value.get("guard_line")?,
            count: value.get("count")?,
            until: value.get("until")?,
        }),
        "entered" => Kind::Entered(state(value)?),
        "exited" => Kind::Exited(state(value)?),
        "failed" => Kind::Failed(value.get("message")?),
        "ended" => Kind::Ended(state(value)?, value.get("ending")?),
        "held" => Kind::Held(Box::new(Hold {
            clause: value.get("clause")?,
            transition: value.get("held")?,
            count: value.get("count")?,
            until: value.get("until")?,
        })),
        "chose" => Kind::Chose(choice(value)?),
        other => return Err(format!("{other:?} is not a kind of entry")),
    };
    Ok(Entry {
        id,
        time: value.get("time")?,
        slot: value.get("slot")?,
        chart: value.get("chart")?,
        cause,
        kind,
    })
}

#[inline]
fn choice(value: &Value) -> Result<Choice, String> {
    let candidates: Vec<Candidate> = value.get("candidates")?;
    let place = |key: &str| match value.get(key)? {
        Some(index) if index >= candidates.len() => Err(format!("`{key}` is not the index of a candidate")),
        index => Ok(index),
    };
    Ok(Choice {
        select: state(value)?,
        winner: place("winner")?,
        running: place("running")?,
        candidates,
        margin: value.get("margin")?,
        count: value.get("count")?,
        until: value.get("until")?,
    })
}

#[inline]
fn state(value: &Value) -> Result<StateRef, String> {
    Ok(StateRef { index: value.get("state")?, name: value.get("name")? })
}

#[inline]
fn transition(value: &Value) -> Result<TransitionRef, String> {
    Ok(TransitionRef {
        index: value.get("transition")?,
        arm: value.get("arm")?,
        source: value.get("source")?,
        trigger: value.get("trigger")?,
        targets: value.get("targets")?,
        verbs: value.get::<Option<_>>("verbs")?.unwrap_or_default(),
        file: value.get("file")?,
        line: value.get("line")?,
    })
}

impl Value {
    fn get<T: Field>(&self, key: &str) -> Result<T, String> {
        let Self::Object(fields) = self else { return Err("this is not a JSON object".into()) };
        match fields.iter().find(|(name, _)| name == key) {
            Some((_, value)) => T::read(value).ok_or_else(|| format!("`{key}` is not {}", T::EXPECTED)),
            None => T::read(&Self::Null).ok_or_else(|| format!("`{key}` is missing")),
        }
    }
}

trait Field: Sized {
    const EXPECTED: &str = "a whole number from 0";
    const LIST: &str = "a list of states";

    fn read(value: &Value) -> Option<Self>;
}

impl Field for u64 {
    #[inline]
    fn read(value: &Value) -> Option<Self> {
        if let Value::Whole(number) = value { Some(*number) } else { None }
    }
}

impl Field for usize {
    #[inline]
    fn read(value: &Value) -> Option<Self> {
        u64::read(value)?.try_into().ok()
    }
}

impl Field for Duration {
    #[inline]
    fn read(value: &Value) -> Option<Self> {
        u64::read(value).map(Self::from_nanos)
    }
}

impl Field for Text {
    const EXPECTED: &str = "a string";

    #[inline]
    fn read(value: &Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.clone().into()) } else { None }
    }
}

impl Field for Active {
    #[inline]
    fn read(value: &Value) -> Option<Self> {
        Some(Self {
            slot: value.get("slot").ok()?,
            chart: value.get("chart").ok()?,
            state: state(value).ok()?,
        })
    }
}

impl Field for ChartNames {
    const LIST: &str = "a list of charts";

    #[inline]
    fn read(value: &Value) -> Option<Self> {
        Some(Self {
            slot: value.get("slot").ok()?,
            chart: value.get("chart").ok()?,
            names: value.get("names").ok()?,
            parents: value.get::<Option<_>>("parents").ok()?.unwrap_or_default(),
        })
    }
}

impl Field for Ending {
    const EXPECTED: &str = "\"success\" or \"failure\"";

    #[inline]
    fn read(value: &Value) -> Option<Self> {
        match &*Text::read(value)? {
            "success" => Some(Self::Success),
            "failure" => Some(Self::Failure),
            _ => None,
        }
    }
}

impl Field for Score {
    const EXPECTED: &str = "a number in a string";

    #[inline]
    fn read(value: &Value) -> Option<Self> {
        Text::read(value)?.parse().ok().map(Self::new)
    }
}

impl Field for TransitionRef {
    const EXPECTED: &str = "a transition";

    #[inline]
    fn read(value: &Value) -> Option<Self> {
        transition(value).ok()
    }
}

impl Field for Candidate {
    const LIST: &str = "a list of candidates";

    #[inline]
    fn read(value: &Value) -> Option<Self> {
        let standing = match (value.get("score").ok()?, value.get("clause").ok()?) {
            (Some(score), _) => Standing::Scored(score),
            (None, Some(clause)) => Standing::Barred(clause),
            (None, None) => Standing::LeftOut,
        };
        Some(Self { state: state(value).ok()?, standing })
    }
}

impl<T: Field> Field for Option<T> {
    const EXPECTED: &str = T::EXPECTED;

    fn read(value: &Value) -> Option<Self> {
        if let Value::Null = value { Some(None) } else { T::read(value).map(Some) }
    }
}

impl<T: Field> Field for Vec<T> {
    const EXPECTED: &str = T::LIST;

    fn read(value: &Value) -> Option<Self> {
        if let Value::List(items) = value { items.iter().map(T::read).collect() } else { None }
    }
}
