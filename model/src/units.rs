//! The units of time, for duration literals and tuning files.

/// Each unit's suffix and its length in nanoseconds, shortest first.
pub const UNITS: [(&str, u64); 5] = [
    ("us", 1_000),
    ("ms", 1_000_000),
    ("s", 1_000_000_000),
    ("min", 60_000_000_000),
    ("h", 3_600_000_000_000),
];

/// The nanoseconds in the unit called `suffix`.
pub fn nanoseconds(suffix: &str) -> Option<u64> {
    UNITS.iter().find(|(name, _)| *name == suffix).map(|(_, length)| *length)
}
