//! Fuzzy sets. Every shape is a trapezoid, with some corners together or at infinity.

/// Keeps every width, area and moment finite.
pub const MAX_BOUNDARY: f64 = 1e100;

/// A set as it was written. Its boundaries may be faulty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Membership {
    /// Foot, peak, foot.
    Triangle([f64; 3]),
    /// Foot, both ends of the top, foot.
    Trapezoid([f64; 4]),
    /// 0 up to the first, and 1 from the second.
    Rising([f64; 2]),
    /// 1 up to the first, and 0 from the second.
    Falling([f64; 2]),
    /// 1 at one value.
    Singleton([f64; 1]),
}

impl Membership {
    pub(super) fn boundaries(&self) -> &[f64] {
        match self {
            Self::Triangle(boundaries) => boundaries,
            Self::Trapezoid(boundaries) => boundaries,
            Self::Rising(boundaries) | Self::Falling(boundaries) => boundaries,
            Self::Singleton(boundaries) => boundaries,
        }
    }

    #[inline]
    pub(super) fn checked(self) -> Option<Set> {
        are_sound(self.boundaries()).then_some(Set(match self {
            Self::Triangle([start, peak, end]) => [start, peak, peak, end],
            Self::Trapezoid(corners) => corners,
            Self::Rising([start, top]) => [start, top, f64::INFINITY, f64::INFINITY],
            Self::Falling([top, end]) => [f64::NEG_INFINITY, f64::NEG_INFINITY, top, end],
            Self::Singleton([value]) => [value; 4],
        }))
    }
}

#[inline]
pub fn are_sound(boundaries: &[f64]) -> bool {
    boundaries.is_sorted() && boundaries.iter().all(|boundary| boundary.abs() <= MAX_BOUNDARY)
}

/// The four corners, in order. A sloping side has finite ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Set(pub [f64; 4]);

impl Set {
    /// How far `value` belongs to the set. A vertical side belongs to the top.
    #[inline]
    pub fn degree(self, value: f64) -> f64 {
        let [start, top_start, top_end, end] = self.0;
        if (top_start..=top_end).contains(&value) {
            1.0
        } else if value <= start || value >= end {
            0.0
        } else if value < top_start {
            (value - start) / (top_start - start)
        } else {
            (end - value) / (end - top_end)
        }
    }

    /// The corners of what is left under `height`.
    pub fn clipped(self, height: f64) -> [f64; 4] {
        let [start, top_start, top_end, end] = self.0;
        let climb = |foot: f64, top: f64| if foot == top { top } else { foot + height * (top - foot) };
        [start, climb(start, top_start).min(top_start), climb(end, top_end).max(top_end), end]
    }
}
