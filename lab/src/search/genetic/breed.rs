//! Coding, crossover and mutation: how two parents make a child.

use serde::Serialize;

use crate::random::Random;
use crate::search::noise::normals;

/// What crossover cuts between, and mutation changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Coding {
    /// Each parameter is an unsigned binary number spread over its range. A mutation flips one bit.
    Binary {
        /// The length of each number, from 1 to 32.
        bits: u32,
    },
    /// Each parameter is one number. A mutation adds normal noise, and stops at the bounds.
    Real {
        /// The noise's standard deviation, as a share of the parameter's range.
        sigma: f64,
    },
}

/// Which of a child's bits or numbers come from its second parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Crossover {
    /// Those after a random cut.
    OnePoint,
    /// Those between two random cuts.
    TwoPoint,
    /// Each with an even chance.
    Uniform,
}

/// The chance that each of a child's bits or numbers mutates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum MutationRate {
    /// The same in every generation.
    Fixed(f64),
    /// Rises in steps, up to 1, to shake a population that has settled.
    Rising {
        /// The first rate.
        from: f64,
        /// What each step adds.
        by: f64,
        /// The generations between steps.
        every: usize,
    },
}

impl Coding {
    /// How many bits or numbers one parameter has.
    pub(super) fn width(self) -> usize {
        match self {
            Self::Binary { bits } => bits as usize,
            Self::Real { .. } => 1,
        }
    }

    /// The nearest point that the coding can write.
    pub(super) fn round(self, point: &mut [f64]) {
        if let Self::Binary { bits } = self {
            point.iter_mut().for_each(|share| *share = decode(encode(*share, bits), bits));
        }
    }

    pub(super) fn child(
        self,
        parents: [&[f64]; 2],
        crossover: Crossover,
        rate: f64,
        random: &mut Random,
    ) -> Vec<f64> {
        let swapped = crossover.mask(parents[0].len() * self.width(), random);
        let parameters = parents[0].iter().zip(parents[1]).zip(swapped.chunks(self.width()));
        let mix = |((&first, &second), swapped): ((&f64, &f64), &[bool])| match self {
            Self::Binary { bits } => {
                let mask = number(swapped.iter().copied());
                let flips = number((0..bits).map(|_| random.unit() < rate));
                decode((encode(first, bits) & !mask | encode(second, bits) & mask) ^ flips, bits)
            }
            Self::Real { sigma } => {
                let noise = if random.unit() < rate { sigma * normals(random)[0] } else { 0.0 };
                (if swapped[0] { second } else { first } + noise).clamp(0.0, 1.0)
            }
        };
        parameters.map(mix).collect()
    }
}

impl Crossover {
    fn mask(self, length: usize, random: &mut Random) -> Vec<bool> {
        let first = 1 + random.below(length - 1);
        let second = match self {
            Self::Uniform => return (0..length).map(|_| random.unit() < 0.5).collect(),
            Self::TwoPoint if length > 2 => {
                let other = 1 + random.below(length - 2);
                other + usize::from(other >= first)
            }
            Self::OnePoint | Self::TwoPoint => length,
        };
        (0..length).map(|at| (at >= first) != (at >= second)).collect()
    }
}

impl MutationRate {
    pub(super) fn at(self, generation: usize) -> f64 {
        match self {
            Self::Fixed(rate) => rate,
            Self::Rising { from, by, every } => (from + by * (generation / every) as f64).min(1.0),
        }
    }
}

/// The number with these bits, highest first.
fn number(bits: impl Iterator<Item = bool>) -> u64 {
    bits.fold(0, |number, bit| number << 1 | u64::from(bit))
}

fn encode(share: f64, bits: u32) -> u64 {
    libm::round(share * ((1_u64 << bits) - 1) as f64) as u64
}

fn decode(number: u64, bits: u32) -> f64 {
    number as f64 / ((1_u64 << bits) - 1) as f64
}
