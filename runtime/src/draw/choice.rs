//! Weighted choice, as a race.
//!
//! Each alternative finishes at `-ln(1 - gene) / weight`, an exponential variate, and the earliest wins. So each wins
//! in proportion to its weight. No finishing time depends on the other alternatives, so adding one never moves an NPC
//! between the existing ones.

use core::hint::select_unpredictable;

use super::Gene;

/// The best alternative so far. The first one entered wins a tie, so callers enter them in order of name.
pub(crate) struct Race {
    winner: usize,
    best_time: f64,
}

impl Race {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { winner: 0, best_time: f64::INFINITY }
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, index: usize, gene: Gene, weight: f64) {
        if weight == 0.0 {
            return;
        }
        // A reciprocal, because a constant weight then costs no division. The floor keeps it finite.
        let time = exponential(gene) as f64 * (1.0 / weight.max(1e-280));
        let leads = time < self.best_time;
        self.winner = select_unpredictable(leads, index, self.winner);
        self.best_time = if leads { time } else { self.best_time };
    }

    #[inline(always)]
    pub(crate) fn winner(&self) -> usize {
        self.winner
    }
}

/// `-log2(1 - gene)` in units of 2^-52. It is within 3e-6, and about 0.1% down to a gene of 1e-6.
/// The base of the logarithm scales every time alike, so it does not affect the race.
#[inline(always)]
fn exponential(gene: Gene) -> i64 {
    // A float's bits are a piecewise linear logarithm. With `1 - gene = 2^-n · (1 - f/2)`, this
    // difference is `n + f`, where the true logarithm is `n - log2(1 - f/2)`.
    let survival = (Gene::STEPS - gene.step()) as f64;
    let rough = ((Gene::STEPS as f64).to_bits() - survival.to_bits()) as i64;

    let fraction = (rough >> 20) as u32;
    let Chord { intercept, slope } = CORRECTION[(fraction >> 24) as usize];
    // `black_box` stops the compiler from vectorising these integers, which costs more than it saves.
    core::hint::black_box(rough + intercept + slope * i64::from(fraction))
}

/// A line over `f`, which is in units of 2^-32, giving units of 2^-52.
#[derive(Clone, Copy)]
struct Chord {
    intercept: i64,
    slope: i64,
}

/// `-log2(1 - f/2) - f` for `f` in `[0, 1)`, as chords that meet exactly.
static CORRECTION: [Chord; 256] = {
    const WIDTH: i64 = 1 << 24;
    let mut chords = [Chord { intercept: 0, slope: 0 }; 256];
    let mut height = 0;
    let mut index = 0;
    while index < chords.len() {
        let start = index as i64 * WIDTH;
        // At the chord's end, 1 - f/2 is half of (511 - index) / 256.
        let exact = (1 << 32) - log2_of_mantissa((511 - index as u64) << 54) as i64;
        let slope = (((exact - (start + WIDTH)) << 20) - height) / WIDTH;
        chords[index] = Chord { intercept: height - slope * start, slope };
        height += slope * WIDTH;
        index += 1;
    }
    chords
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
        let tiny = [1e-6, 2.1e-6, 7e-6].into_iter();
        let even = (1..100_000).map(|step| f64::from(step) / 100_000.0);
        let mut previous = 0;
        for gene in tiny.chain(even).map(Gene::new).chain([Gene::MAX]) {
            let exact = -libm::log1p(-gene.quantile()) / core::f64::consts::LN_2;
            let error = (exponential(gene) as f64 * f64::EPSILON - exact).abs();
            assert!(error < 3e-6 && error < exact * 1.1e-3, "{gene:?} is off by {error}");
            assert!(exponential(gene) > previous, "{gene:?}");
            previous = exponential(gene);
        }
    }
}
