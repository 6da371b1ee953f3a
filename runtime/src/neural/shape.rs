//! The sizes of a network, as a value.

use core::fmt;

/// The sizes of a network. It is displayed as the type that holds it, such as `Network<5, 8, 1>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shape {
    /// How many inputs it takes.
    pub inputs: usize,
    /// The neurons in each hidden layer.
    pub hidden: usize,
    /// How many outputs it gives.
    pub outputs: usize,
    /// The hidden layers after the first.
    pub extra_layers: usize,
}

impl Shape {
    /// The shape of `Network<inputs, hidden, outputs, extra_layers>`.
    #[must_use]
    pub const fn new(inputs: usize, hidden: usize, outputs: usize, extra_layers: usize) -> Self {
        Self { inputs, hidden, outputs, extra_layers }
    }

    /// The number of weights, biases included. It saturates at `usize::MAX`.
    #[must_use]
    pub const fn weights(self) -> usize {
        let first = self.inputs.saturating_add(1).saturating_mul(self.hidden);
        let later = self.hidden.saturating_mul(self.extra_layers).saturating_add(self.outputs);
        first.saturating_add(later.saturating_mul(self.hidden.saturating_add(1)))
    }

    pub(super) const fn is(self, other: Self) -> bool {
        self.inputs == other.inputs
            && self.hidden == other.hidden
            && self.outputs == other.outputs
            && self.extra_layers == other.extra_layers
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(super::error::Message::EMPTY.shape(*self).as_str())
    }
}
