//! Reads one value. An error is the rest of a sentence that begins with the setting's name.

use alloc::{format, string::String};
use core::time::Duration;

use super::Value;
use crate::draw::tunable::{Amount, Scalar};
use crate::tuning::spelling::units;

/// Other spellings of the units. `m` is left out, because it could be minutes or a slip for `ms`.
const SYNONYMS: [(&str, &[&str]); 5] = [
    ("h", &["hr", "hrs", "hour", "hours"]),
    ("min", &["mins", "minute", "minutes"]),
    ("s", &["sec", "secs", "second", "seconds"]),
    ("ms", &["msec", "millisecond", "milliseconds"]),
    ("us", &["µs", "μs", "microsecond", "microseconds"]),
];

pub const RANGE_FORM: &str = "write a range as `{ min = 1, max = 5 }`";

/// Whether `text` has two numbers joined as in `60-70`, `1s to 3s` or `1..5`.
#[inline]
pub fn looks_like_range(text: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut joints =
        ["..", "-", "–", "—", "−", "~", "to"].into_iter().flat_map(|joint| text.match_indices(joint));
    joints.any(|(at, joint)| {
        let (before, after) = (text[..at].trim_end_matches([' ', '"']), &text[at + joint.len()..]);
        let is_exponent = before.ends_with(['e', 'E']);
        before.trim_end_matches(char::is_alphabetic).trim_end().ends_with(is_digit)
            && !is_exponent
            && after.trim_start_matches([' ', '"', '=', '-']).starts_with(is_digit)
    })
}

/// Whether `text` is like `1.000`, which is a thousand in some countries. `1.200` is no whole number anyway.
#[inline]
pub fn may_be_thousands(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(['+', '-', '−']).strip_suffix(".000");
    digits.is_some_and(|digits| digits.len() <= 3 && matches!(digits.parse(), Ok(1..=999_u16)))
}

#[inline]
pub fn amount(value: &Value, scalar: Scalar) -> Result<Amount, String> {
    match scalar {
        Scalar::Whole(least, most) => match whole(value)? {
            whole if (least..=most).contains(&whole) => Ok(Amount::Whole(whole)),
            _ => Err(format!("must be from {least} to {most}, not {value}")),
        },
        Scalar::Real(most) => match real(value)? {
            // The shortest spelling of `f32::MAX` is a little above it, and rounds to it.
            real if real.abs() / most < 1.0 + f64::from(f32::EPSILON) / 4.0 => Ok(Amount::Real(real)),
            _ => Err(format!("must be within ±{most:.1e}, not {value}")),
        },
        Scalar::Time => time(value).map(Amount::Time),
    }
}

#[inline]
pub fn whole(value: &Value) -> Result<i128, String> {
    match value {
        Value::Whole(whole) => Ok(*whole),
        Value::Text(text) if let Ok(whole) = text.trim().parse() => Ok(whole),
        Value::Text(text) if may_be_thousands(text) => {
            let (text, units) = (text.trim(), text.trim().trim_end_matches(".000"));
            Err(format!("is a whole number, and {text} is ambiguous: write {units} or {units}000"))
        }
        _ => match real(value)? {
            real if libm::trunc(real) == real && real.abs() < i128::MAX as f64 => Ok(real as i128),
            _ => Err(format!("must be a whole number, not {value}")),
        },
    }
}

#[inline]
pub fn real(value: &Value) -> Result<f64, String> {
    let real = match value {
        Value::Whole(whole) => Some(*whole as f64),
        Value::Real(real) => Some(*real),
        Value::Text(text) => refuse_commas(text)?.trim().replace('−', "-").parse().ok(),
        _ => None,
    };
    real.filter(|real: &f64| real.is_finite()).ok_or_else(|| format!("must be a number, not {value}"))
}

#[inline]
pub fn chance(value: &Value) -> Result<f64, String> {
    let chance = match value {
        Value::Bool(always) => f64::from(u8::from(*always)),
        Value::Text(text) if let Some(percent) = text.trim().strip_suffix('%') => {
            real(&Value::Text(percent.into()))? / 100.0
        }
        _ => real(value)?,
    };
    match chance {
        0.0..=1.0 => Ok(chance),
        1.0..=100.0 if !matches!(value, Value::Text(_)) => {
            Err(format!("is a chance, from 0 to 1: for {value} percent, write \"{value}%\""))
        }
        _ => Err(format!("is a chance, from 0 to 1, not {value}")),
    }
}

#[inline]
pub fn flag(value: &Value) -> Result<bool, String> {
    match value {
        Value::Bool(flag) => Ok(*flag),
        Value::Text(text) if let Ok(flag) = text.trim().to_lowercase().parse() => Ok(flag),
        _ => Err(format!("must be `true` or `false`, not {value}")),
    }
}

#[inline]
pub fn weight(value: &Value) -> Result<f64, String> {
    let weight = real(value)?;
    if weight < 0.0 {
        Err(format!("is a weight, which cannot be negative, as {value} is"))
    } else {
        Ok(weight)
    }
}

#[inline]
fn time(value: &Value) -> Result<Duration, String> {
    let expected = || format!("is a time, such as \"250ms\", \"1.5s\", \"20min\" or \"2h\", not {value}");
    match (real(value), value) {
        (Ok(0.0), _) => Ok(Duration::ZERO),
        (Ok(bare), _) if bare > 0.0 => {
            Err(format!("is a time and needs a unit, as in \"{bare}s\" or \"{bare}ms\""))
        }
        (_, Value::Text(text)) => {
            let nanos = nanoseconds(&refuse_commas(text)?.to_lowercase()).ok_or_else(expected)?;
            let nanos =
                u64::try_from(nanos).map_err(|_| "is longer than the 584 years that a machine can count")?;
            Ok(Duration::from_nanos(nanos))
        }
        _ => Err(expected()),
    }
}

/// `1.5 s` or `1h 30min`. It works in integers, because `0.1s` must be exactly 100 ms.
#[inline]
fn nanoseconds(text: &str) -> Option<u128> {
    let (mut rest, mut total) = (text.trim(), 0_u128);
    loop {
        let (digits, tail) =
            rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit() && letter != '.')?);
        let tail = tail.trim_start();
        let (unit, tail) =
            tail.split_at(tail.find(|letter: char| !letter.is_alphabetic()).unwrap_or(tail.len()));
        let unit = SYNONYMS.iter().find(|(_, others)| others.contains(&unit)).map_or(unit, |(name, _)| name);
        let (_, unit) = units().find(|&(name, _)| name == unit)?;

        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let scale = 10_u128.checked_pow(fraction.len().try_into().ok()?)?;
        let scaled = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(unit)?;
        total = total.saturating_add(scaled.saturating_add(scale / 2) / scale);
        rest = tail.trim_start();
        if rest.is_empty() {
            return Some(total);
        }
    }
}

/// `1,500` is one and a half in some countries, so it is not guessed at.
#[inline]
fn refuse_commas(text: &str) -> Result<&str, String> {
    if text.contains(',') {
        return Err(format!(
            "has a comma in {text:?}: write decimals with a point, and thousands with nothing"
        ));
    }
    Ok(text)
}
