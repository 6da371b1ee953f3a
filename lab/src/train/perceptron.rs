//! Backpropagation through a network whose shape is known only at run time.

use std::iter::{once, repeat_n};

use walkon::neural::Shape;

use crate::random::Random;

/// Where one layer's numbers start.
#[derive(Clone, Copy, Debug)]
struct Layer {
    from: usize,
    to: usize,
    first_weight: usize,
    first_input: usize,
}

/// The wiring of a network, and room to work. Weights are in the order of `Network::weights`.
#[derive(Clone, Debug)]
pub(super) struct Perceptron {
    layers: Vec<Layer>,
    /// The inputs, and then every neuron's output.
    values: Vec<f64>,
    /// The slope of the loss along each of `values`.
    slopes: Vec<f64>,
    first_output: usize,
}

impl Perceptron {
    pub(super) fn new(shape: Shape) -> Self {
        let widths = repeat_n(shape.hidden, shape.extra_layers + 1).chain(once(shape.outputs));
        let (mut from, mut first_weight, mut first_input) = (shape.inputs, 0, 0);
        let mut layers = Vec::new();
        for to in widths {
            layers.push(Layer { from, to, first_weight, first_input });
            first_weight += (from + 1) * to;
            first_input += from;
            from = to;
        }
        let values = vec![0.0; first_input + shape.outputs];
        Self { layers, slopes: values.clone(), values, first_output: first_input }
    }

    /// Glorot's uniform weights, which start no neuron saturated.
    pub(super) fn random_weights(&self, random: &mut Random) -> Vec<f64> {
        let limits = self.layers.iter().flat_map(|&Layer { from, to, .. }| {
            repeat_n(libm::sqrt(6.0 / (from + to) as f64), (from + 1) * to)
        });
        limits.map(|limit| limit * (2.0 * random.unit() - 1.0)).collect()
    }

    /// The arithmetic of `Network::evaluate`, in the same order, so the bits are the same.
    pub(super) fn forward(&mut self, weights: &[f64], inputs: impl Iterator<Item = f64>) -> &[f64] {
        self.values.iter_mut().zip(inputs).for_each(|(value, input)| *value = input);
        for &Layer { from, to, first_weight, first_input } in &self.layers {
            let (inputs, outputs) = self.values[first_input..].split_at_mut(from);
            let neurons = weights[first_weight..].chunks_exact(from + 1);
            for (output, neuron) in outputs[..to].iter_mut().zip(neurons) {
                let sum = neuron.iter().zip(&*inputs).fold(neuron[from], |sum, (w, x)| sum + w * x);
                *output = 1.0 / (1.0 + libm::exp(-sum));
            }
        }
        &self.values[self.first_output..]
    }

    /// The gradient of `Σ (output - target)² / 2` at the last [`forward`](Self::forward).
    pub(super) fn backward(&mut self, weights: &[f64], targets: &[f32], gradient: &mut [f64]) {
        self.slopes.fill(0.0);
        for (at, &target) in (self.first_output..).zip(targets) {
            self.slopes[at] = self.values[at] - f64::from(target);
        }
        for &Layer { from, to, first_weight, first_input } in self.layers.iter().rev() {
            let (inputs, outputs) = self.values[first_input..].split_at(from);
            let (input_slopes, output_slopes) = self.slopes[first_input..].split_at_mut(from);
            for neuron in 0..to {
                let delta = output_slopes[neuron] * outputs[neuron] * (1.0 - outputs[neuron]);
                let start = first_weight + neuron * (from + 1);
                for at in 0..from {
                    gradient[start + at] = delta * inputs[at];
                    input_slopes[at] += delta * weights[start + at];
                }
                gradient[start + from] = delta;
            }
        }
    }
}

/// Gradient descent with momentum.
pub(super) struct Descent {
    pub(super) rate: f64,
    pub(super) momentum: f64,
    pub(super) velocity: Vec<f64>,
}

impl Descent {
    pub(super) fn step(&mut self, weights: &mut [f64], gradient: &[f64]) {
        for ((weight, velocity), slope) in weights.iter_mut().zip(&mut self.velocity).zip(gradient) {
            *velocity = self.momentum * *velocity - self.rate * slope;
            *weight += *velocity;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
        assert_eq!(found.len(), expected.len());
        let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance);
        assert!(close, "{found:?} is not {expected:?}");
    }

    #[test]
    fn one_step_matches_numpy() {
        let mut perceptron = Perceptron::new(Shape::new(2, 2, 1, 0));
        let mut weights = [0.3, -0.7, 0.1, 0.9, 0.2, -0.4, 0.6, -0.5, 0.05];
        let (inputs, mut gradient) = ([0.8, 0.25], [0.0; 9]);
        assert_close(perceptron.forward(&weights, inputs.into_iter()), &[0.519_730_876_5], 1e-10);

        perceptron.backward(&weights, &[1.0], &mut gradient);
        Descent { rate: 0.5, momentum: 0.9, velocity: vec![0.0; 9] }.step(&mut weights, &gradient);
        let hidden = [0, 1, 3, 4].map(|at| weights[at]);
        assert_close(&hidden, &[0.307_144_08, -0.697_767_47, 0.894_206_54, 0.198_189_54], 1e-8);
        assert_close(perceptron.forward(&weights, inputs.into_iter()), &[0.545_176_003_6], 1e-10);
    }

    #[test]
    fn momentum_carries_a_share_of_the_last_step() {
        let mut descent = Descent { rate: 0.5, momentum: 0.25, velocity: vec![0.0] };
        let mut weights = [0.0];
        let path = [2.0, 2.0, 0.0].map(|slope| {
            descent.step(&mut weights, &[slope]);
            weights[0]
        });
        assert_eq!(path, [-1.0, -2.25, -2.5625]);
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        const STEP: f64 = 1e-5;
        let mut random = Random::new(1, 0);
        for _ in 0..50 {
            let [inputs, hidden, outputs, layers] = [5, 5, 3, 3].map(|most| 1 + random.below(most));
            let mut perceptron = Perceptron::new(Shape::new(inputs, hidden, outputs, layers - 1));
            let weights = perceptron.random_weights(&mut random);
            let inputs: Vec<f64> = (0..inputs).map(|_| 4.0 * random.unit() - 2.0).collect();
            let targets: Vec<f32> = (0..outputs).map(|_| random.unit() as f32).collect();

            let mut gradient = vec![f64::NAN; weights.len()];
            perceptron.forward(&weights, inputs.iter().copied());
            perceptron.backward(&weights, &targets, &mut gradient);

            let mut loss = |at: usize, shift: f64| -> f64 {
                let mut weights = weights.clone();
                weights[at] += shift;
                let outputs = perceptron.forward(&weights, inputs.iter().copied()).iter();
                outputs.zip(&targets).map(|(y, &t)| (y - f64::from(t)).powi(2) / 2.0).sum()
            };
            let slopes = (0..weights.len()).map(|at| (loss(at, STEP) - loss(at, -STEP)) / (2.0 * STEP));
            assert_close(&gradient, &slopes.collect::<Vec<_>>(), 1e-9);
        }
    }
}
