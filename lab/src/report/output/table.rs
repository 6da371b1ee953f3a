//! Rows of text and numbers.

use crate::score::Estimate;

/// Rows under named columns. It displays within 100 columns.
///
/// ```
/// use walkon_lab::report::{Cell, Table};
///
/// let mut table = Table::new(["NPC", "wins"]);
/// table.row(["Scout".into(), Cell::percent(0.625)]);
/// assert_eq!(table.to_csv(), "NPC,wins\nScout,0.625\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
}

/// Text or a number, made with `into()`. People see a number rounded, and CSV has all its digits.
///
/// The default is an empty cell, and so is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub(super) shown: String,
    pub(super) exact: Option<String>,
    /// The value, and its low and high end. Its column decides how it is shown.
    interval: Option<[f64; 3]>,
}

impl Table {
    /// A table without rows.
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. A short one is filled with empty cells, and a long one adds unnamed columns.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        if cells.len() > self.columns.len() {
            self.columns.resize(cells.len(), String::new());
            self.rows.iter_mut().for_each(|row| row.resize(cells.len(), Cell::default()));
        }
        cells.resize(self.columns.len(), Cell::default());
        self.rows.push(cells);
        self
    }

    /// The rows as people see them. The intervals of a column have the decimals that its narrowest needs.
    pub(super) fn shown(&self) -> Vec<Vec<String>> {
        let decimals: Vec<_> = (0..self.columns.len()).map(|column| self.interval_decimals(column)).collect();
        let show = |(cell, &decimals): (&Cell, &u8)| match cell.interval {
            Some(interval) => {
                let [value, low, high] = interval.map(|number| fixed(number, decimals));
                format!("{value} ({low} to {high})")
            }
            None => cell.shown.clone(),
        };
        self.rows.iter().map(|row| row.iter().zip(&decimals).map(show).collect()).collect()
    }

    fn interval_decimals(&self, column: usize) -> u8 {
        let intervals = || self.rows.iter().filter_map(|row| row[column].interval);
        let by_width = intervals().filter_map(|[value, low, high]| {
            let width = high - low;
            // Less than this is the rounding of equal samples.
            (width.is_normal() && width.abs() > 1e-9 * value.abs()).then(|| decimals(width, 2))
        });
        by_width.max().or_else(|| intervals().map(|[value, ..]| decimals(value, 3)).max()).unwrap_or(0)
    }

    /// Whether a column holds numbers, and so is set flush right.
    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].exact.is_some())
    }
}

impl Cell {
    /// A number that is shown with this many decimals.
    #[must_use]
    pub fn fixed(value: f64, decimals: u8) -> Self {
        Self::number(value, fixed(value, decimals))
    }

    /// A share of 1, shown as `62.5%`.
    #[must_use]
    pub fn percent(share: f64) -> Self {
        Self::number(share, format!("{}%", fixed(100.0 * share, 1)))
    }

    /// A number that is shown with its interval, as `0.62 (0.55 to 0.69)`. CSV has the number alone.
    ///
    /// All the intervals of a column have the same number of decimals.
    #[must_use]
    pub fn interval(value: f64, low: f64, high: f64) -> Self {
        Self { interval: Some([value, low, high]), ..value.into() }
    }

    fn number(value: f64, shown: String) -> Self {
        Self { shown, exact: Some(value.to_string()), interval: None }
    }
}

/// How many decimals show `digits` significant digits of `value`.
fn decimals(value: f64, digits: u8) -> u8 {
    if value.is_normal() { (f64::from(digits) - 1.0 - libm::log10(value.abs()).floor()) as u8 } else { 0 }
}

fn fixed(value: f64, decimals: u8) -> String {
    if value.abs() >= 1e12 || decimals > 12 {
        return format!("{value:.2e}");
    }
    let text = format!("{value:.*}", decimals.into());
    match text.strip_prefix('-') {
        Some(zero) if zero.chars().all(|digit| "0.".contains(digit)) => zero.into(),
        _ => text,
    }
}

impl From<f64> for Cell {
    /// Shows three significant digits, and all those before the point.
    fn from(value: f64) -> Self {
        Self::fixed(value, decimals(value, 3))
    }
}

impl From<Estimate> for Cell {
    fn from(estimate: Estimate) -> Self {
        Self::interval(estimate.mean, estimate.low, estimate.high)
    }
}

impl From<u64> for Cell {
    fn from(value: u64) -> Self {
        Self { exact: Some(value.to_string()), ..value.to_string().into() }
    }
}

impl From<u32> for Cell {
    fn from(value: u32) -> Self {
        u64::from(value).into()
    }
}

impl From<usize> for Cell {
    fn from(value: usize) -> Self {
        (value as u64).into()
    }
}

impl From<String> for Cell {
    fn from(shown: String) -> Self {
        Self { shown, exact: None, interval: None }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}
