//! What one NPC did in one trial.

use std::{borrow::Cow, collections::BTreeMap, ops::Index, time::Duration};

use super::StateLog;

pub(super) type Values = BTreeMap<Cow<'static, str>, f64>;

/// What one NPC did in one trial: named numbers and, if wanted, the states that it went through.
///
/// ```
/// use walkon_lab::score::Measures;
///
/// let measures = Measures::new().with(Measures::WIN, true).with("shots", 12);
/// assert_eq!(measures["win"], 1.0);
/// assert_eq!(measures.get("hits"), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Measures {
    pub(super) values: Values,
    pub(super) states: Option<StateLog>,
}

impl Measures {
    /// The measure that decides a duel for ratings: 1 for a win, 0.5 for a draw and 0 for a loss.
    pub const WIN: &'static str = "win";

    /// No measures yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a measure. A NaN or an infinity fails the trial, so leave out a measure that has no value.
    #[must_use]
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Measurable) -> Self {
        self.values.insert(name.into(), value.to_measure());
        self
    }

    /// Adds the record of the NPC's states.
    #[must_use]
    pub fn with_states(self, states: StateLog) -> Self {
        Self { states: Some(states), ..self }
    }

    /// The measure of this name.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<f64> {
        self.values.get(name).copied()
    }

    /// Each measure, in the order of their names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, f64)> {
        self.values.iter().map(|(name, value)| (&**name, *value))
    }

    /// Why these measures fail their trial, if they do.
    pub(crate) fn check_finite(&self) -> Result<(), String> {
        let odd = self.iter().find(|(_, value)| !value.is_finite());
        odd.map_or(Ok(()), |(name, value)| Err(format!("the measure `{name}` is {value}")))
    }
}

/// A measure that is not there reads as NaN, so a heuristic that asks for it fails that trial.
impl Index<&str> for Measures {
    type Output = f64;

    fn index(&self, name: &str) -> &f64 {
        self.values.get(name).unwrap_or(&f64::NAN)
    }
}

/// What [`Measures::with`] takes: any number, a `bool` as 0 or 1, or a `Duration` in seconds.
pub trait Measurable {
    /// The nearest `f64`.
    fn to_measure(self) -> f64;
}

impl Measurable for bool {
    fn to_measure(self) -> f64 {
        self.into()
    }
}

impl Measurable for Duration {
    fn to_measure(self) -> f64 {
        self.as_secs_f64()
    }
}

macro_rules! measurable_numbers {
    ($($number:ty)*) => {$(
        impl Measurable for $number {
            fn to_measure(self) -> f64 {
                self as f64
            }
        }
    )*};
}

measurable_numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);
