//! The last transitions of a run to completion, so that an error can name those of a loop.

use core::fmt::{self, Debug, Display, Formatter};

/// As many as leave a [`StepError`](super::StepError) its 96 bytes, for which `Routes` is packed too.
const KEPT: usize = 7;
/// Where fewer have been taken. No chart has this many routes.
const NO_ROUTE: u16 = u16::MAX;

/// The steps that a chart has taken so far. It stays in registers, and a step costs it one shift.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    steps: usize,
    /// The number of each step's route, with the latest in the low 16 bits.
    routes: u128,
}

impl Trail {
    pub const EMPTY: Self = Self { steps: 0, routes: u128::MAX };

    /// The same after a step, if it took a `route`.
    #[inline]
    pub fn then(self, route: Option<u16>) -> Self {
        route.map_or(self, |route| Self {
            steps: self.steps + 1,
            routes: self.routes << 16 | u128::from(route),
        })
    }

    #[inline]
    pub fn steps(self) -> usize {
        self.steps
    }

    /// `list` is the chart's `ROUTES`.
    #[cold]
    pub fn latest(self, list: &'static &'static str) -> Routes {
        Routes {
            list,
            numbers: core::array::from_fn(|index| (self.routes >> (16 * (KEPT - 1 - index))) as u16),
        }
    }
}

/// The last routes that a chart took, oldest first. They display as a clause about a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(2))]
pub(crate) struct Routes {
    list: &'static &'static str,
    numbers: [u16; KEPT],
}

impl Routes {
    pub const NONE: Self = Self { list: &"", numbers: [NO_ROUTE; KEPT] };

    pub fn is_empty(self) -> bool {
        self.numbers[KEPT - 1] == NO_ROUTE
    }

    /// The node that the last of them left the machine inside.
    pub fn scope(self) -> u16 {
        self.entry(self.numbers[KEPT - 1]).and_then(|(scope, _)| scope.parse().ok()).unwrap_or(0)
    }

    fn entry(self, number: u16) -> Option<(&'static str, &'static str)> {
        self.list.split('\0').nth(number.into())?.split_once(' ')
    }

    /// Where the first route that is taken again stands. Those before it only led to the loop.
    fn loop_start(self) -> Option<usize> {
        let numbers = self.numbers;
        (0..KEPT).find(|&index| numbers[index] != NO_ROUTE && numbers[index + 1..].contains(&numbers[index]))
    }

    /// Each route of the loop once, or all of them if none has been taken again.
    fn descriptions(self) -> impl Iterator<Item = &'static str> {
        let (numbers, start) = (self.numbers, self.loop_start().unwrap_or(0));
        let distinct = (start..KEPT).filter(move |&index| !numbers[start..index].contains(&numbers[index]));
        distinct.filter_map(move |index| Some(self.entry(numbers[index])?.1))
    }
}

impl Display for Routes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.loop_start().is_some() { "repeating" } else { "ending with" })?;
        self.descriptions().enumerate().try_for_each(|(index, description)| {
            let (transition, line) = description.rsplit_once(" (").unwrap_or_default();
            write!(f, "{} `{transition}` ({line}", if index == 0 { "" } else { "," })
        })
    }
}

impl Debug for Routes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.descriptions()).finish()
    }
}
