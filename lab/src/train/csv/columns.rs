//! Which columns are inputs, and which outputs.

use super::CsvOptions;
use super::rows::Row;
use crate::quote::quoted;
use crate::train::TrainError;
use crate::train::TrainErrorKind::{Ambiguous, Cell, Table};
use crate::train::error::listed;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Column {
    pub(super) index: usize,
    pub(super) name: String,
}

pub(super) struct Columns {
    pub(super) inputs: Vec<Column>,
    pub(super) outputs: Vec<Column>,
    /// For each column up to the last name, whether it may hold anything.
    allowed: Vec<bool>,
}

impl Columns {
    pub(super) fn choose(header: &Row, options: &CsvOptions) -> Result<Self, TrainError> {
        let all: Vec<_> =
            header.filled().map(|(index, name)| Column { index, name: one_line(name) }).collect();
        let find_all = |names: &[String]| -> Result<Vec<_>, _> {
            names.iter().map(|name| find(&all, name, header.number)).collect()
        };
        let (mut inputs, mut outputs) = (find_all(&options.inputs)?, find_all(&options.outputs)?);
        if outputs.is_empty() {
            outputs.extend(all.last().cloned());
        }
        if inputs.is_empty() {
            inputs.extend(all.iter().filter(|column| !outputs.contains(column)).cloned());
        }
        for column in inputs.iter().chain(&outputs) {
            refuse_twin(&all, column, header.number)?;
        }
        let width = all.last().map_or(0, |column| column.index + 1);
        let allowed = (0..width).map(|at| !options.inputs.is_empty() || !header.cell(at).is_empty());
        Ok(Self { inputs, outputs, allowed: allowed.collect() })
    }

    /// A cell under no name means that the row has slipped, or that a column would be lost.
    pub(super) fn refuse_strays(&self, row: &Row) -> Result<(), TrainError> {
        let stray = row.filled().find(|&(index, _)| self.allowed.get(index) != Some(&true));
        let Some((index, cell)) = stray else { return Ok(()) };
        let fault = if index < self.allowed.len() {
            "in a column with no name: name it, or choose columns with `--inputs`"
        } else {
            "beyond the last named column"
        };
        Err(Cell.because(format!("{} is {fault}", quoted(cell))).at(row.number, index))
    }
}

fn find(all: &[Column], name: &str, row: usize) -> Result<Column, TrainError> {
    let name = one_line(name);
    all.iter().find(|column| column.name == name).cloned().ok_or_else(|| {
        let names = listed(all.iter().map(|column| &column.name));
        Table.because(format!("there is no column {}: row {row} has {names}", quoted(&name)))
    })
}

fn refuse_twin(all: &[Column], column: &Column, row: usize) -> Result<(), TrainError> {
    let twin = all.iter().find(|other| other.name == column.name && other.index != column.index);
    twin.map_or(Ok(()), |twin| {
        let message = format!("two columns are named {}", quoted(&twin.name));
        Err(Ambiguous.because(message).at(row, twin.index))
    })
}

/// A name wrapped in its cell is the same name.
fn one_line(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
