//! Recorded decisions, in memory.

use super::TrainError;
use super::TrainErrorKind::{Cell, Table, TooLarge};
use crate::quote::quoted;

/// Recorded decisions: in each row, what was seen and what was decided.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    inputs: Vec<String>,
    outputs: Vec<String>,
    values: Vec<f32>,
}

impl Dataset {
    /// A table with these columns and no rows.
    ///
    /// # Errors
    /// Without an input and an output, or if a name is repeated or over 255 bytes.
    pub fn new(
        inputs: impl IntoIterator<Item: Into<String>>,
        outputs: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self, TrainError> {
        let inputs: Vec<String> = inputs.into_iter().map(Into::into).collect();
        let outputs: Vec<String> = outputs.into_iter().map(Into::into).collect();
        if inputs.is_empty() || outputs.is_empty() {
            return Err(Table.because("a network needs at least one input and one output"));
        }
        let mut seen = std::collections::BTreeSet::new();
        for name in inputs.iter().chain(&outputs) {
            if name.len() > 255 {
                return Err(TooLarge.because(format!("the name {} is over 255 bytes", quoted(name))));
            }
            if !seen.insert(name) {
                return Err(Table.because(format!("the column {} is used twice", quoted(name))));
            }
        }
        Ok(Self { inputs, outputs, values: Vec::new() })
    }

    /// Adds a row.
    ///
    /// # Errors
    /// If a count is wrong, an input is not finite, or an output is outside 0 to 1.
    pub fn push(&mut self, inputs: &[f32], outputs: &[f32]) -> Result<(), TrainError> {
        let (found, needed) = ((inputs.len(), outputs.len()), (self.inputs.len(), self.outputs.len()));
        if found != needed {
            return Err(Table.because(format!("a row has {needed:?} inputs and outputs, not {found:?}")));
        }
        if let Some((name, value)) = self.inputs.iter().zip(inputs).find(|(_, x)| !x.is_finite()) {
            return Err(Cell.because(format!("the input {} is {value}", quoted(name))));
        }
        self.outputs.iter().zip(outputs).try_for_each(|(name, &value)| check_output(name, value))?;
        self.values.extend(inputs.iter().chain(outputs));
        Ok(())
    }

    /// The names of the inputs, in order.
    #[must_use]
    pub fn input_names(&self) -> &[String] {
        &self.inputs
    }

    /// The names of the outputs, in order.
    #[must_use]
    pub fn output_names(&self) -> &[String] {
        &self.outputs
    }

    /// Each row's inputs and outputs.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&[f32], &[f32])> {
        let rows = self.values.chunks_exact(self.inputs.len() + self.outputs.len());
        rows.map(|row| row.split_at(self.inputs.len()))
    }
}

/// One row's inputs and outputs.
pub(super) type Example<'a> = (&'a [f32], &'a [f32]);

pub(super) fn check_output(name: &str, value: f32) -> Result<(), TrainError> {
    if (0.0..=1.0).contains(&value) {
        return Ok(());
    }
    let name = quoted(name);
    Err(Cell.because(format!("the output {name} is {value}, but must be yes, no, or from 0 to 1")))
}
