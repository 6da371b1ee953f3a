//! Assertions for users' tests. A line is an [`Entry`](super::Entry) as it displays.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::Trace;

/// Past this many pairs of lines, a difference is shown without aligning them.
const MAX_TABLE: usize = 4_000_000;

impl Trace {
    /// Each entry as it displays: without its time, cause or source line.
    #[must_use]
    #[inline]
    pub fn lines(&self) -> Vec<String> {
        self.entries.iter().map(ToString::to_string).collect()
    }

    /// Checks that the [`lines`](Self::lines) are exactly `expected`.
    ///
    /// # Panics
    ///
    /// If they are not, with the difference and the whole trace.
    #[track_caller]
    #[inline]
    pub fn assert_is(&self, expected: &[&str]) {
        let lines = self.lines();
        assert!(
            lines == expected,
            "the trace differs (- expected, + recorded):\n{}\nThe trace:\n{self}",
            difference(expected, &lines)
        );
    }

    /// Checks that `expected` are among the [`lines`](Self::lines), in this order.
    ///
    /// # Panics
    ///
    /// If they are not, with the first that is missing and the whole trace.
    #[track_caller]
    #[inline]
    pub fn assert_has(&self, expected: &[&str]) {
        let (mut rest, mut report) = (self.entries.iter(), String::new());
        for line in expected {
            let Some(entry) = rest.find(|entry| entry.to_string() == *line) else {
                panic!("the trace lacks a line (- missing):\n{report}- {line}\n\nThe trace:\n{self}");
            };
            report += &format!("  {line}  (entry {})\n", entry.id);
        }
    }

    /// Checks that `line` is not among the [`lines`](Self::lines).
    ///
    /// # Panics
    ///
    /// If it is, with the whole trace. Also if it names a slot, state or event that the machine does not
    /// have, since then it could never occur.
    #[track_caller]
    #[inline]
    pub fn assert_lacks(&self, line: &str) {
        if let Some(entry) = self.entries.iter().find(|entry| entry.to_string() == line) {
            panic!("the trace has a line that it should lack:\n{entry:#}\n\nThe trace:\n{self}");
        }
        if let Err(problem) = self.check_names(line) {
            panic!("the line `{line}` could never occur: {problem}");
        }
    }
}

/// Aligns the lines by their longest common subsequence.
#[inline]
fn difference(expected: &[&str], actual: &[String]) -> String {
    let width = actual.len() + 1;
    let cells = width.saturating_mul(expected.len() + 1);
    let mut common = vec![0_u32; if cells > MAX_TABLE { 0 } else { cells }];
    for left in (0..if common.is_empty() { 0 } else { expected.len() }).rev() {
        for right in (0..actual.len()).rev() {
            let at = left * width + right;
            let is_same = expected[left] == actual[right];
            common[at] =
                if is_same { common[at + width + 1] + 1 } else { common[at + width].max(common[at + 1]) };
        }
    }
    let (mut left, mut right, mut text) = (0, 0, String::new());
    loop {
        let at = left * width + right;
        let (sign, line) = match (expected.get(left), actual.get(right)) {
            (Some(wanted), Some(got)) if wanted == got => (' ', *wanted),
            (Some(_), Some(got)) if common.get(at + 1) > common.get(at + width) => ('+', got.as_str()),
            (Some(wanted), _) => ('-', *wanted),
            (None, Some(got)) => ('+', got.as_str()),
            (None, None) => return text,
        };
        text += &format!("{sign} {line}\n");
        left += usize::from(sign != '+');
        right += usize::from(sign != '-');
    }
}
