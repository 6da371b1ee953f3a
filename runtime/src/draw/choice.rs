//! Weighted choice, as a race.
//!
//! Each alternative finishes at `-ln(1 - gene) / weight`, an exponential variate, and the earliest
//! wins. That gives each its share of the total weight, and no finishing time depends on who else
//! runs: a new alternative only takes NPCs for itself.

use core::hint::select_unpredictable;

use super::Gene;

/// The leader so far. The first to enter wins a tie, so callers enter in order of name.
pub(crate) struct Race {
    winner: usize,
    best_time: f64,
}

impl Race {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self {
            winner: 0,
            best_time: f64::INFINITY,
        }
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, lane: usize, gene: Gene, weight: f64) {
        if weight == 0.0 {
            return;
        }
        // A reciprocal, because a constant weight then costs no division. The floor keeps it finite.
        let time = exponential(gene) as f64 * (1.0 / weight.max(1e-290));
        let leads = time < self.best_time;
        self.winner = select_unpredictable(leads, lane, self.winner);
        self.best_time = if leads { time } else { self.best_time };
    }

    #[inline(always)]
    pub(crate) fn winner(&self) -> usize {
        self.winner
    }
}

/// `-log2(1 - gene)` in units of 2^-40, within 3e-6, and within 0.1% however small it is.
/// The base of the logarithm scales every time alike, so it does not affect the race.
#[inline(always)]
fn exponential(gene: Gene) -> i64 {
    // A float's bits are a piecewise linear logarithm. With `1 - gene = 2^-n · (1 - f/2)`, this
    // difference is `n + f` with 52 fractional bits.
    let survival = (Gene::STEPS - gene.step()) as f64;
    let linear = (Gene::STEPS as f64).to_bits() - survival.to_bits();

    let whole = linear >> 52;
    let segment = SEGMENTS[usize::from((linear >> 44) as u8)];
    let along = u64::from((linear >> 12) as u32);
    let fraction = (u64::from(segment.start) << 8) + ((u64::from(segment.rise) * along) >> 24);
    ((whole << 40) + fraction) as i64
}

/// A chord of `-log2(1 - f/2)`, in units of 2^-32.
#[derive(Clone, Copy)]
struct Segment {
    start: u32,
    rise: u32,
}

static SEGMENTS: [Segment; 256] = {
    let mut segments = [Segment { start: 0, rise: 0 }; 256];
    let mut start = 0;
    let mut index = 0;
    while index < segments.len() {
        // -log2(1 - i/512) = 1 - log2((512 - i) / 256)
        let end = (1 << 32) - log2_of_mantissa((511 - index as u64) << 54);
        segments[index] = Segment {
            start: start as u32,
            rise: (end - start) as u32,
        };
        start = end;
        index += 1;
    }
    segments
};

/// The logarithm, in units of 2^-32, of a number in `[1, 2)` given in units of 2^-62. Squaring a
/// number doubles its logarithm, which yields one bit each time.
const fn log2_of_mantissa(mut mantissa: u64) -> u64 {
    let mut log = 0;
    let mut bits = 0;
    while bits < 32 {
        mantissa = ((mantissa as u128 * mantissa as u128) >> 62) as u64;
        let carry = mantissa >> 63;
        mantissa >>= carry;
        log = log << 1 | carry;
        bits += 1;
    }
    log
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_rises_and_is_as_accurate_as_stated() {
        let tiny = (10..30)
            .rev()
            .map(|power| libm::exp2(-f64::from(power) - 8.0));
        let even = (1..100_000).map(|step| f64::from(step) / 100_000.0);
        let mut previous = 0;
        for gene in tiny.chain(even).map(Gene::new).chain([Gene::MAX]) {
            let exact = -libm::log1p(-gene.quantile()) / core::f64::consts::LN_2;
            let unit = libm::exp2(-40.0);
            let error = (exponential(gene) as f64 * unit - exact).abs();
            assert!(
                error < 3e-6 && error < exact * 1e-3 + unit,
                "{gene:?} is off by {error}"
            );
            assert!(exponential(gene) > previous, "{gene:?}");
            previous = exponential(gene);
        }
    }
}
