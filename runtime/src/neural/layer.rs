//! One fully connected layer of sigmoid neurons.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Neuron<const FROM: usize> {
    pub(super) weights: [f32; FROM],
    pub(super) bias: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layer<const FROM: usize, const TO: usize>(pub(super) [Neuron<FROM>; TO]);

impl<const FROM: usize, const TO: usize> Layer<FROM, TO> {
    pub(super) const ZERO: Self = Self([Neuron { weights: [0.0; FROM], bias: 0.0 }; TO]);

    /// Sums are `f64`, which no finite `f32`s can overflow, so the result is never NaN.
    #[inline]
    pub(super) fn apply(&self, inputs: &[f64; FROM]) -> [f64; TO] {
        self.0.each_ref().map(|neuron| {
            let terms = neuron.weights.iter().zip(inputs);
            let sum = terms.fold(f64::from(neuron.bias), |sum, (&w, x)| sum + f64::from(w) * x);
            1.0 / (1.0 + libm::exp(-sum))
        })
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = &f32> + Clone {
        self.0.iter().flat_map(|neuron| neuron.weights.iter().chain([&neuron.bias]))
    }

    pub(super) fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(|neuron| neuron.weights.iter_mut().chain([&mut neuron.bias]))
    }
}
