//! A status as text for people.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::Status;
use super::lines::{Line, Style};
use crate::trace::log::one_line;
use crate::tuning::spelling::{rough, rough_time};

/// Notes stand in one column, after the longest line that is no wider than this.
const WIDEST_ALIGNED: usize = 56;

impl Display for Status {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let style = Style { seconds: rough_time, score: rough, longest_value: 100 };
        let indented = |Line { depth, text, notes, .. }| {
            (format!("{}{}", "  ".repeat(depth), one_line(&text)), one_line(&notes).to_string())
        };
        let lines =
            Vec::from_iter(self.machines.iter().flat_map(|machine| style.lines(machine)).map(indented));
        if lines.is_empty() {
            return writeln!(f, "no components");
        }
        let widths =
            lines.iter().filter(|(_, notes)| !notes.is_empty()).map(|(text, _)| text.chars().count());
        let width = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        lines.iter().try_for_each(|(text, notes)| match notes.is_empty() {
            true => writeln!(f, "{text}"),
            false => writeln!(f, "{text:width$}  [{notes}]"),
        })
    }
}
