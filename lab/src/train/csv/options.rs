//! What the reader of a CSV is told.

/// What stands before the fraction of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// Which columns to read, and whatever the file itself leaves in doubt.
///
/// ```
/// use walkon_lab::train::{CsvOptions, Dataset, DecimalMark};
///
/// let options = CsvOptions::new().inputs(["range"]).decimal(DecimalMark::Comma);
/// let data = Dataset::from_csv(b"tank;range;fire\n7;1,250;yes\n", &options)?;
/// assert_eq!(data.rows().next(), Some((&[1.25][..], &[1.0][..])));
/// # Ok::<(), walkon_lab::train::TrainError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct CsvOptions {
    pub(super) inputs: Vec<String>,
    pub(super) outputs: Vec<String>,
    pub(super) header_row: Option<usize>,
    pub(super) decimal: Option<DecimalMark>,
}

impl CsvOptions {
    /// Leaves everything to the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The input columns, in the network's order. With none, they are all but the outputs.
    pub fn inputs(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { inputs: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// The output columns. With none, the last is the output.
    pub fn outputs(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { outputs: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// The row of the column names, from 1. By default it is found.
    pub fn header_row(self, row: usize) -> Self {
        Self { header_row: Some(row), ..self }
    }

    /// The decimal mark. By default the numbers show it.
    pub fn decimal(self, mark: DecimalMark) -> Self {
        Self { decimal: Some(mark), ..self }
    }
}
