//! One machine's share of a run.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::RunError;

const MOST: u32 = 100_000;

/// Share `I` of `N`, written `I/N` and counted from 1.
///
/// ```
/// use walkon_lab::run::Shard;
///
/// assert_eq!("2/8".parse::<Shard>()?, Shard::new(2, 8)?);
/// assert!("0/8".parse::<Shard>().is_err());
/// # Ok::<(), walkon_lab::run::RunError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The whole run: `1/1`.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Share `number` of `count`.
    ///
    /// # Errors
    /// Unless `1 <= number <= count <= 100_000`.
    pub fn new(number: u32, count: u32) -> Result<Self, RunError> {
        let is_valid = (1..=count).contains(&number) && count <= MOST;
        is_valid.then_some(Self { number, count }).ok_or_else(|| invalid(&format!("{number}/{count}")))
    }

    /// The `I` of `I/N`.
    #[must_use]
    pub fn number(self) -> u32 {
        self.number
    }

    /// The `N` of `I/N`.
    #[must_use]
    pub fn count(self) -> u32 {
        self.count
    }

    /// Every shard of the same run.
    pub(crate) fn all(self) -> impl Iterator<Item = Self> {
        (1..=self.count).map(move |number| Self { number, ..self })
    }

    /// Its jobs, out of `total`. They are dealt like cards, which spreads the slow ones.
    pub(crate) fn jobs(self, total: usize) -> impl ExactSizeIterator<Item = usize> {
        (self.number as usize - 1..total).step_by(self.count as usize)
    }
}

fn invalid(text: &str) -> RunError {
    RunError::setting(format!("{text:?} is not a shard: write I/N, with I from 1 to N and N at most {MOST}"))
}

impl FromStr for Shard {
    type Err = RunError;

    fn from_str(text: &str) -> Result<Self, RunError> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        numbers.map_or_else(|| Err(invalid(text)), |(number, count)| Self::new(number, count))
    }
}

impl TryFrom<String> for Shard {
    type Error = RunError;

    fn try_from(text: String) -> Result<Self, RunError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
