//! Decisions that remember themselves. They hold no thresholds, so a patch or an NPC's parameters
//! can change those under an old save.

/// A yes or no that changes only when a value leaves the gap between two thresholds.
///
/// It starts off, and is saved as a `bool`.
///
/// ```
/// let mut afraid = walkon::fuzzy::Latch::new();
/// let answers = [0.5, 0.7, 0.5, 0.3, 0.5].map(|fear| afraid.update(fear, 0.4, 0.6));
/// assert_eq!(answers, [false, true, true, false, false]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Latch(bool);

impl Latch {
    /// A latch that is off.
    #[must_use]
    pub const fn new() -> Self {
        Self(false)
    }

    /// Turns on at or above the higher threshold and off at or below the lower, and says whether
    /// it is on. Where they are equal, on wins. A NaN in any argument changes nothing.
    pub fn update(&mut self, value: impl Into<f64>, low: impl Into<f64>, high: impl Into<f64>) -> bool {
        let (value, low, high) = (value.into(), low.into(), high.into());
        if value >= low && value >= high {
            self.0 = true;
        } else if value <= low && value <= high {
            self.0 = false;
        }
        self.0
    }

    /// Whether it is on.
    #[must_use]
    pub const fn is_on(self) -> bool {
        self.0
    }
}

impl From<bool> for Latch {
    fn from(is_on: bool) -> Self {
        Self(is_on)
    }
}

/// Which stretch of a scale a value is in. It changes only when the value is a margin past an edge.
///
/// Band 0 lies below every edge, and band `n` above `n` of them. It is saved as an `Option<u32>`.
///
/// ```
/// let mut mood = walkon::fuzzy::Band::new();
/// let bands = [31, 28, 24, 33, 90].map(|value| mood.update(value, [30, 70], 5));
/// assert_eq!(bands, [1, 1, 0, 0, 2].map(Some));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Band(Option<u32>);

impl Band {
    /// In no band yet.
    #[must_use]
    pub const fn new() -> Self {
        Self(None)
    }

    /// Crosses each edge that `value` is at least `margin` past, and returns the band. The first
    /// value needs no margin. The order of the edges and the sign of the margin do not matter, and
    /// a NaN in any argument changes nothing.
    pub fn update(
        &mut self,
        value: impl Into<f64>,
        edges: impl IntoIterator<Item: Into<f64>>,
        margin: impl Into<f64>,
    ) -> Option<u32> {
        let (value, margin) = (value.into(), margin.into().abs());
        if value.is_nan() || margin.is_nan() {
            return self.0;
        }
        let margin = if self.0.is_some() { margin } else { 0.0 };
        let (mut lowest, mut highest) = (0_u32, 0_u32);
        for edge in edges.into_iter().map(Into::into) {
            if edge.is_nan() {
                return self.0;
            }
            lowest = lowest.saturating_add((value >= edge + margin).into());
            highest = highest.saturating_add((value > edge - margin).into());
        }
        self.0 = Some(self.0.unwrap_or(0).min(highest).max(lowest));
        self.0
    }

    /// The band, or `None` before the first value.
    #[must_use]
    pub const fn index(self) -> Option<u32> {
        self.0
    }

    /// Whether it is in the band `index`.
    #[must_use]
    pub fn is(self, index: u32) -> bool {
        self.0 == Some(index)
    }
}

#[cfg(feature = "serde")]
mod saving {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    macro_rules! as_its_field {
        ($($name:ident)*) => {$(
            impl Serialize for super::$name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    self.0.serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for super::$name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    Deserialize::deserialize(deserializer).map(Self)
                }
            }
        )*};
    }
    as_its_field!(Latch Band);
}
