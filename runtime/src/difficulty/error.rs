//! A picker's setting that is out of range.

use core::{fmt, ops::RangeInclusive};

/// A [`Picker`](super::Picker) was given a number outside the range that it works in.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingError {
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
}

impl SettingError {
    pub(crate) fn check(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<f64, Self> {
        if range.contains(&value) { Ok(value) } else { Err(Self { name, value, range }) }
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, range } = self;
        write!(f, "a picker's {name} must be from {} to {}, not {value}", range.start(), range.end())
    }
}

impl core::error::Error for SettingError {}
