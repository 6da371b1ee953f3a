//! The ratios that walkon aims for, and the rows of the table that shows them.

use std::fmt;

/// Workload, walkon's contestant, rival, and the most that the one may take as a multiple of the other.
pub const TARGETS: &[(&str, &str, &str, f64)] = &[
    ("W1 flat", "walkon", "hand", 1.0),
    ("W2 deep", "walkon", "hand", 1.1),
    ("W3 orthogonal", "walkon", "hand", 1.15),
    ("W3 orthogonal", "walkon", "statig", 0.6),
    ("Contested regions", "walkon", "hand", 1.15),
    ("STATEMATE", "walkon", "hand", 1.15),
    ("Large chart", "walkon", "hand", 1.15),
    ("W4 none polling", "crowd", "statig", 0.25),
    ("W4 9% polling", "crowd", "statig", 0.55),
    ("W4 all polling", "crowd", "statig", 0.9),
    ("W4 none polling", "loop", "statig", 1.1),
    ("W4 9% polling", "loop", "statig", 1.1),
    ("W4 all polling", "loop", "statig", 1.1),
    ("W4 all polling", "paced crowd", "statig", 0.35),
    ("Small chart", "crowd", "statig", 0.9),
    ("Small chart", "loop", "statig", 1.1),
    ("W5 spawn", "walkon", "hand", 1.15),
    ("W6 tasks", "walkon", "hand", 1.25),
    ("W6 tasks", "walkon", "bonsai-bt", 0.2),
    ("W6 tasks", "walkon", "bevy_behave", 0.2),
    ("W6 tasks", "walkon", "big-brain", 0.2),
    ("Townsfolk", "par_tick", "tick", 1.0 / 1.7),
];

/// One comparison. It displays as a line of the table.
pub struct Verdict {
    /// What is compared.
    pub subject: String,
    /// walkon's figure, as a multiple of the rival's.
    pub ratio: f64,
    /// The most that it should be.
    pub target: f64,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, ratio, target } = self;
        let verdict = if ratio <= target { "met" } else { "MISSED" };
        write!(f, "  {subject:<46}{ratio:>7.3}×  target ≤ {target:<7.2}{verdict}")
    }
}
