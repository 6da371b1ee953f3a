//! Multiplying time by a fraction, without losing the parts of a nanosecond.

use crate::Nanos;

/// A fraction in lowest terms, whose denominator is above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    pub numerator: u32,
    pub denominator: u32,
}

impl Scale {
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// The product. One whose terms outgrow 32 bits is rounded, but never to zero.
    pub const fn times(self, numerator: u32, denominator: u32) -> Self {
        let denominator = if denominator == 0 { 1 } else { denominator };
        let (above, below) = lowest_terms(
            self.numerator as u64 * numerator as u64,
            self.denominator as u64 * denominator as u64,
        );
        let excess = 32_u32.saturating_sub((above | below).leading_zeros());
        let (above, below) = lowest_terms(shortened(above, excess), shortened(below, excess));
        Self { numerator: above as u32, denominator: below as u32 }
    }
}

/// The part of a nanosecond that scaling has left over: `parts / whole`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carry {
    pub parts: u32,
    /// A multiple of the denominator of the scale in use.
    pub whole: u32,
}

impl Carry {
    pub const NONE: Self = Self { parts: 0, whole: 1 };

    /// The same amount, ready for `scale`. It is rounded down if no common denominator fits 32 bits.
    pub fn for_scale(self, scale: Scale) -> Self {
        let (parts, whole) = lowest_terms(self.parts.into(), self.whole.into());
        let denominator = u64::from(scale.denominator);
        let common =
            u32::try_from(whole / gcd(whole, denominator) * denominator).unwrap_or(scale.denominator);
        Self { parts: (parts * u64::from(common) / whole) as u32, whole: common }
    }

    /// How many parts one nanosecond of the game's time is worth.
    #[inline]
    fn rate(self, scale: Scale) -> u128 {
        u128::from(scale.numerator) * u128::from(self.whole / scale.denominator)
    }

    /// The machine's share of the game's `time`, and what is then left over.
    #[inline]
    pub fn apply(self, scale: Scale, time: Nanos) -> (Nanos, Self) {
        if scale == Scale::ONE {
            return (time, self);
        }
        let (parts, whole) =
            (u128::from(time.get()) * self.rate(scale) + u128::from(self.parts), u128::from(self.whole));
        (saturated(parts / whole).min(Nanos::LONGEST_TICK), Self { parts: (parts % whole) as u32, ..self })
    }

    /// The least of the game's time that gives the machine `own`.
    #[inline]
    pub fn time_for(self, scale: Scale, own: Nanos) -> Nanos {
        if scale == Scale::ONE {
            return own;
        }
        if scale == Scale::ZERO || own == Nanos::NEVER {
            return Nanos::NEVER;
        }
        let parts = (u128::from(own.get()) * u128::from(self.whole)).saturating_sub(self.parts.into());
        saturated(parts.div_ceil(self.rate(scale)))
    }
}

#[inline]
fn saturated(nanoseconds: u128) -> Nanos {
    u64::try_from(nanoseconds).map_or(Nanos::NEVER, Nanos::new)
}

const fn shortened(term: u64, bits: u32) -> u64 {
    if term > 0 && term >> bits == 0 { 1 } else { term >> bits }
}

const fn lowest_terms(above: u64, below: u64) -> (u64, u64) {
    let divisor = gcd(above, below);
    (above / divisor, below / divisor)
}

const fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
