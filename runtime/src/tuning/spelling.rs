//! Formats numbers and times as a designer would write them.

use alloc::{format, string::String};
use core::time::Duration;

use walkon_model::units::UNITS;

/// The time units, longest first, in nanoseconds. `ns` is included so that a file can hold any `Duration`.
#[inline]
pub fn units() -> impl Iterator<Item = (&'static str, u128)> {
    UNITS.into_iter().rev().chain([("ns", 1)]).map(|(name, length)| (name, length.into()))
}

/// Exactly `time`, in the longest unit that needs at most two decimals.
#[inline]
pub fn exact_time(time: Duration) -> String {
    let nanos = time.as_nanos();
    let fitting = units().find(|&(_, unit)| nanos >= unit && (nanos * 100).is_multiple_of(unit));
    let (name, unit) = fitting.unwrap_or(("s", 1));
    let hundredths = nanos * 100 / unit;
    format!("{}{name}", trimmed(&format!("{}.{:02}", hundredths / 100, hundredths % 100)))
}

/// `seconds` to four figures, in the longest unit that it fills.
#[inline]
pub fn rough_time(seconds: f64) -> String {
    let nanos = seconds * 1e9;
    let (name, unit) = units().find(|&(_, unit)| nanos.abs() >= unit as f64).unwrap_or(("s", 1));
    format!("{}{name}", rough(nanos / unit as f64))
}

/// Exactly `number`, in a form that TOML reads.
#[inline]
pub fn exact(number: f64) -> String {
    if number == 0.0 || (1e-6..1e15).contains(&number.abs()) {
        format!("{number}")
    } else {
        format!("{number:e}")
    }
}

/// `number` to four figures, or to its last whole digit.
#[inline]
pub fn rough(number: f64) -> String {
    if number == 0.0 || !number.is_finite() {
        return format!("{number}");
    }
    match libm::floor(libm::log10(number.abs())) as i32 {
        power @ -5..15 => trimmed(&format!("{number:.*}", (3 - power).max(0) as usize)).into(),
        _ => format!("{number:.3e}"),
    }
}

#[inline]
fn trimmed(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

/// `text` with TOML escapes for the characters that a file cannot hold, or that the reader would clean up as stray.
#[inline]
pub fn printable(text: &str) -> String {
    let each = text.chars().map(|letter| match letter {
        '\n' => "\\n".into(),
        '\t' => "\\t".into(),
        ' ' => letter.into(),
        _ if letter.is_control() || letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}') => {
            format!("\\u{:04X}", u32::from(letter))
        }
        _ => String::from(letter),
    });
    each.collect()
}
