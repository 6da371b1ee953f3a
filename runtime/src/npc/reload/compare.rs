//! Compares an NPC's reloaded source with the compiled one, token by token. The compiler's `variants/source.rs` writes
//! both.
//!
//! The reloaded source starts with the name of its file. If the NPC has errors, the first error is its only row.

use alloc::{format, string::String, vec, vec::Vec};
use core::time::Duration;

use super::numbers::{Change, Literal, Numbers, Role};
use crate::draw::count::Count;
use crate::draw::tunable::{Amount, Scalar, Tunable};
use crate::reload::Refusal;

/// The source that an NPC type was compiled from, and the tables that it was compiled to.
pub struct Build {
    pub path: &'static str,
    pub source: &'static str,
    pub literals: &'static [Literal],
    pub tunables: &'static [Tunable],
    pub counts: &'static [Option<Count>],
}

#[derive(Clone, Copy, Default)]
struct Row<'a> {
    line: usize,
    text: &'a str,
    number: Option<Number<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Number<'a> {
    /// `whole`, `real` or `time`.
    form: &'a str,
    /// With the sign. A time is in nanoseconds.
    digits: &'a str,
    suffix: &'a str,
}

fn row(row: &str) -> Row<'_> {
    let (line, rest) = row.split_once(' ').unwrap_or_default();
    let (text, number) = rest.split_once('\t').unwrap_or((rest, ""));
    let number = number.split_once(' ').and_then(|(form, rest)| {
        rest.split_once(' ').map(|(digits, suffix)| Number { form, digits, suffix })
    });
    Row { line: line.parse().unwrap_or(1), text, number }
}

/// Returns the literal numbers of `source`, or the reasons why it needs a rebuild.
pub fn compare(build: &Build, source: &str) -> Result<Numbers, Vec<Refusal>> {
    let (file, rest) = source.split_once('\n').unwrap_or_default();
    let refusal = |row: &Row, reason| Refusal { file: file.into(), line: row.line, reason };
    if let Some(error) = rest.strip_prefix("error ").map(row) {
        return Err(vec![refusal(&error, error.text.into())]);
    }
    let [old, new] = [build.source, rest].map(|text| text.lines().map(row).collect::<Vec<_>>());
    let (tunables, counts) = (build.tunables.into(), build.counts.into());
    let (mut numbers, mut refusals) = (Numbers { changes: Vec::new(), tunables, counts }, Vec::new());
    for at in 0..old.len().max(new.len()) {
        let end = Row { line: new.last().map_or(1, |last| last.line), ..Row::default() };
        let (was, is) = (old.get(at).unwrap_or(&end), new.get(at).unwrap_or(&end));
        match was.number.zip(is.number) {
            Some((built, number)) if built == number => {}
            Some((built, number)) => match change(build, at, built, number) {
                Ok(Some(change)) => numbers.set(build.literals[change.literal].role, change),
                Ok(None) => {}
                Err(problem) => refusals.push(refusal(is, format!("`{}` {problem}", is.text))),
            },
            None if was.text == is.text => {}
            None => {
                let [was_text, text] = [was, is].map(|row| match row.text {
                    "" => "nothing".into(),
                    text => format!("`{text}`"),
                });
                let reason =
                    format!("{text} stands where the build has {was_text}, and only an NPC's numbers reload");
                // The remaining tokens no longer line up, so stop comparing.
                refusals.push(refusal(is, reason));
                return Err(refusals);
            }
        }
    }
    for change in &numbers.changes {
        let Literal { row, role, .. } = build.literals[change.literal];
        if numbers.empties_count(role, change) {
            refusals.push(refusal(&new[row], "the range of this count is empty".into()));
        }
    }
    if refusals.is_empty() { Ok(numbers) } else { Err(refusals) }
}

/// The change that `number` makes in row `at`. `None` if it is just another spelling of `built`.
fn change(build: &Build, at: usize, built: Number, number: Number) -> Result<Option<Change>, String> {
    if number.suffix != built.suffix {
        return Err("has another type than the build's number".into());
    }
    let Some(index) = build.literals.iter().position(|literal| literal.row == at) else {
        let is_same = number.form == "real" && built.form == "real" && number.real() == built.real();
        return if is_same {
            Ok(None)
        } else {
            Err("is part of a formula or a name, which is compiled".into())
        };
    };
    let literal = &build.literals[index];
    let read = |number: Number| {
        let value = match literal.scalar {
            Some(scalar) => number.as_type(scalar())?,
            None => number.as_any(matches!(literal.role, Role::Odds(_)))?,
        };
        Ok::<_, String>(Change { literal: index, value, written: number.written() })
    };
    let change = read(number)?;
    Ok((read(built) != Ok(change)).then_some(change))
}

impl Number<'_> {
    fn real(self) -> Option<f64> {
        self.digits.parse().ok()
    }

    /// Parses an `f32` as rustc does, without rounding twice.
    fn single(self) -> Option<f64> {
        self.digits.parse::<f32>().ok().map(f64::from)
    }

    fn time(self) -> Option<Duration> {
        self.digits.parse().ok().map(Duration::from_nanos)
    }

    /// What the compiler would put in the table of tunables.
    fn written(self) -> Option<Amount> {
        match self.form {
            "time" => self.time().map(Amount::Time),
            "whole" => self.real().filter(|real| real.abs() < (1_u64 << 53) as f64).map(Amount::Real),
            _ if self.suffix == "f32" => self.real().map(|real| Amount::Real(f64::from(real as f32))),
            _ => self.real().map(Amount::Real),
        }
    }

    fn as_type(self, scalar: Scalar) -> Result<Amount, String> {
        match (scalar, self.form) {
            (Scalar::Whole(least, most), "whole") => {
                let whole = self.digits.parse().ok().filter(|whole| (least..=most).contains(whole));
                whole
                    .map(Amount::Whole)
                    .ok_or_else(|| format!("does not fit its type, which holds {least} to {most}"))
            }
            (Scalar::Real(most), "real") => {
                let real = if most == f64::from(f32::MAX) { self.single() } else { self.real() };
                real.filter(|real| real.is_finite())
                    .map(Amount::Real)
                    .ok_or_else(|| "is too large for its type".into())
            }
            (Scalar::Time, "time") => {
                self.time().map(Amount::Time).ok_or_else(|| "is a negative time".into())
            }
            (Scalar::Whole(..), _) => Err("does not fit its type, which is a whole number".into()),
            (Scalar::Real(_), _) => Err("does not fit its type, which is a float such as `1.0`".into()),
            (Scalar::Time, _) => Err("does not fit its type, which is a time such as `1s`".into()),
        }
    }

    /// Parses a literal with no expected type, which rustc takes as an `i32` or an `f64`.
    fn as_any(self, is_odds: bool) -> Result<Amount, String> {
        let scalar = match self.form {
            "whole" => Scalar::Whole(i32::MIN.into(), i32::MAX.into()),
            "time" if is_odds => return Err("is a time, and a weight or a chance is a number".into()),
            "time" => Scalar::Time,
            _ => Scalar::Real(f64::MAX),
        };
        self.as_type(scalar).map(|amount| Amount::Real(amount.real()))
    }
}
