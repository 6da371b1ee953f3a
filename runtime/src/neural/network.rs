//! The multilayer perceptron.

use super::error::Role;
use super::layer::Layer;
use super::{InputError, NetworkError, Shape};
use crate::mix::mix;

/// A multilayer perceptron of sigmoid neurons, with the normalisation of its inputs.
///
/// It has `1 + EXTRA_LAYERS` hidden layers of `HIDDEN` neurons each. It is a plain value, four
/// bytes to a weight, and gives the same bits on every platform. Its numbers are always finite.
/// By default every weight is zero, so every output is 0.5.
///
/// ```
/// use walkon::neural::Network;
///
/// let weights = [0.3, -0.7, 0.1, 0.9, 0.2, -0.4, 0.6, -0.5, 0.05];
/// let [output] = Network::<2, 2, 1>::from_weights(&weights)?.evaluate([0.8, 0.25])?;
/// assert!((output - 0.519_731).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Network<
    const INPUTS: usize,
    const HIDDEN: usize,
    const OUTPUTS: usize,
    const EXTRA_LAYERS: usize = 0,
> {
    pub(super) means: [f32; INPUTS],
    pub(super) deviations: [f32; INPUTS],
    pub(super) first: Layer<INPUTS, HIDDEN>,
    pub(super) extra: [Layer<HIDDEN, HIDDEN>; EXTRA_LAYERS],
    pub(super) last: Layer<HIDDEN, OUTPUTS>,
}

impl<const I: usize, const H: usize, const O: usize, const X: usize> Network<I, H, O, X> {
    /// The type's sizes.
    pub const SHAPE: Shape = Shape::new(I, H, O, X);

    /// The length of [`weights`](Self::weights).
    pub const WEIGHTS: usize = Self::SHAPE.weights();

    pub(super) const ZERO: Self = Self {
        means: [0.0; I],
        deviations: [1.0; I],
        first: Layer::ZERO,
        extra: [Layer::ZERO; X],
        last: Layer::ZERO,
    };

    /// The outputs, each from 0 to 1, for inputs in the units that it was trained on.
    ///
    /// # Errors
    /// If an input is NaN or infinite.
    pub fn evaluate(&self, inputs: [f32; I]) -> Result<[f32; O], InputError> {
        if let Some(index) = inputs.iter().position(|input| !input.is_finite()) {
            return Err(InputError { index });
        }
        let normalised = core::array::from_fn(|at| {
            (f64::from(inputs[at]) - f64::from(self.means[at])) / f64::from(self.deviations[at])
        });
        let first = self.first.apply(&normalised);
        let hidden = self.extra.iter().fold(first, |values, layer| layer.apply(&values));
        Ok(self.last.apply(&hidden).map(|output| output as f32))
    }

    /// A network with these [`weights`](Self::weights), which takes its inputs as they are.
    ///
    /// # Errors
    /// As [`set_weights`](Self::set_weights).
    pub fn from_weights(weights: &[f32]) -> Result<Self, NetworkError> {
        let mut network = Self::ZERO;
        network.set_weights(weights)?;
        Ok(network)
    }

    /// Layer by layer from the inputs, and neuron by neuron: its weights, then its bias.
    pub fn weights(&self) -> impl Iterator<Item = f32> + Clone {
        let extra = self.extra.iter().flat_map(Layer::weights);
        self.first.weights().chain(extra).chain(self.last.weights()).copied()
    }

    pub(super) fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let extra = self.extra.iter_mut().flat_map(Layer::weights_mut);
        self.first.weights_mut().chain(extra).chain(self.last.weights_mut())
    }

    /// Replaces the [`weights`](Self::weights), and keeps the normalisation.
    ///
    /// # Errors
    /// Unless there are [`WEIGHTS`](Self::WEIGHTS) of them, all finite. Nothing is then changed.
    pub fn set_weights(&mut self, weights: &[f32]) -> Result<(), NetworkError> {
        let found = weights.len();
        if found != Self::WEIGHTS {
            return Err(NetworkError::wrong_count(Self::SHAPE, "weights", found, Self::WEIGHTS));
        }
        check(Role::Weight, weights)?;
        self.weights_mut().zip(weights).for_each(|(weight, new)| *weight = *new);
        Ok(())
    }

    /// The means and the deviations: the first layer sees `(input - mean) / deviation`.
    #[must_use]
    pub const fn normalisation(&self) -> ([f32; I], [f32; I]) {
        (self.means, self.deviations)
    }

    /// The same weights with another [`normalisation`](Self::normalisation).
    ///
    /// # Errors
    /// If a number is not finite, or a deviation is not above zero.
    pub fn normalised(self, means: [f32; I], deviations: [f32; I]) -> Result<Self, NetworkError> {
        check(Role::Mean, &means)?;
        check(Role::Deviation, &deviations)?;
        Ok(Self { means, deviations, ..self })
    }

    /// A copy with each weight moved by up to `amount` either way: one NPC's own judgement.
    ///
    /// `seed` picks the direction, the same on every platform and in every release, and `amount`
    /// how far to go. A NaN `amount` moves nothing, and weights stop at the ends of `f32`.
    #[must_use]
    pub fn nudged(&self, seed: u64, amount: f32) -> Self {
        const STEP: u64 = 0x9E37_79B9_7F4A_7C15;
        let finite = |value: f32| value.clamp(f32::MIN, f32::MAX);
        let amount = if amount.is_nan() { 0.0 } else { finite(amount) };
        let (mut nudged, mut state) = (*self, mix(seed));
        for weight in nudged.weights_mut() {
            state = state.wrapping_add(STEP);
            let direction = (mix(state) >> 40) as f32 / (1 << 23) as f32 - 1.0;
            *weight = finite(*weight + direction * amount);
        }
        nudged
    }
}

impl<const I: usize, const H: usize, const X: usize> Network<I, H, 1, X> {
    /// Whether the only output is at least 0.5.
    ///
    /// # Errors
    /// If an input is NaN or infinite.
    pub fn decide(&self, inputs: [f32; I]) -> Result<bool, InputError> {
        self.evaluate(inputs).map(|[output]| output >= 0.5)
    }
}

impl<const I: usize, const H: usize, const O: usize, const X: usize> Default for Network<I, H, O, X> {
    fn default() -> Self {
        Self::ZERO
    }
}

fn check(role: Role, numbers: &[f32]) -> Result<(), NetworkError> {
    let mut numbers = numbers.iter().enumerate();
    numbers.try_for_each(|(index, &number)| NetworkError::check_number(role, index, number))
}
