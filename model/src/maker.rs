//! Records which chart, edit or rule made each part of a derived chart.

use core::fmt;

use crate::name::Text;

/// What added a state or a transition to a derived chart, or last changed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Maker {
    /// The body of the chart of this name.
    Body(Text),
    /// Edits are numbered from 1.
    Edit { number: usize, chart: Text },
    /// The rule of this name.
    Rule(Text),
}

impl fmt::Display for Maker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Body(chart) => f.write_str(chart),
            Self::Edit { number, chart } => write!(f, "edit {number} of {chart}"),
            Self::Rule(name) => write!(f, "rule {name}"),
        }
    }
}
