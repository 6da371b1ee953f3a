//! The ratios that walkon aims for, and the rows of the table that shows them.

use std::fmt;

/// How walkon's figure should compare with a rival's.
#[derive(Clone, Copy)]
pub enum Target {
    /// At most this many times the rival's.
    Within(f64),
    /// At least this many times smaller.
    Faster(f64),
}

/// Workload, walkon's contestant, rival, target.
pub const TARGETS: &[(&str, &str, &str, Target)] = &[
    ("W1 flat", "walkon", "hand", Target::Within(1.1)),
    ("W2 deep", "walkon", "hand", Target::Within(1.1)),
    ("W2 deep", "walkon", "statig", Target::Faster(7.0)),
    ("W3 orthogonal", "walkon", "hand", Target::Within(1.15)),
    ("W3 orthogonal", "walkon", "statig", Target::Faster(1.25)),
    ("W4 9% polling", "walkon", "hand", Target::Within(1.2)),
    ("W4 9% polling", "walkon", "statig", Target::Faster(1.7)),
    ("W4 9% polling", "walkon", "boxes", Target::Faster(10.0)),
    ("W4 none polling", "walkon", "statig", Target::Faster(3.5)),
    ("W4 all polling", "walkon", "statig", Target::Within(1.25)),
    ("W4 all polling", "walkon loop", "statig", Target::Within(1.25)),
    ("W5 spawn", "walkon", "hand", Target::Within(1.15)),
    ("W5 spawn", "walkon", "StdRng", Target::Faster(1.0)),
];

/// One comparison. It displays as a line of the table.
pub struct Verdict {
    /// What is compared.
    pub subject: String,
    /// walkon's figure.
    pub ours: f64,
    /// The rival's.
    pub theirs: f64,
    /// What the ratio should be.
    pub target: Target,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ratio, words, sign, bound) = match self.target {
            Target::Within(most) => (self.ours / self.theirs, "as much", '≤', most),
            Target::Faster(least) => (self.theirs / self.ours, "faster", '≥', least),
        };
        let is_met = if sign == '≤' { ratio <= bound } else { ratio >= bound };
        let verdict = if is_met { "met" } else { "MISSED" };
        write!(f, "  {:<42}{ratio:>6.2}× {words:<9}target {sign} {bound:<6}{verdict}", self.subject)
    }
}
