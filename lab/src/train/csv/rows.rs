//! The rows of a CSV, numbered as a spreadsheet numbers them.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use crate::train::TrainError;
use crate::train::TrainErrorKind::{Cell, Table, TooLarge};

const MOST_COLUMNS: usize = 1024;

/// A last row of our own. The parser lets an open quote swallow the rest of the file, and this
/// is then found inside a cell.
const END: &str = "\n\0";

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) number: usize,
    record: StringRecord,
}

impl Row {
    pub(super) fn cell(&self, index: usize) -> &str {
        self.record.get(index).map_or("", tidy)
    }

    /// The cells that hold something, with their indices.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.record.iter().map(tidy).enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

/// The parser keeps the quotes of a cell that has a space before them.
fn tidy(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).map_or(cell, str::trim)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sheet<'a> {
    pub(super) text: &'a str,
    pub(super) delimiter: u8,
}

impl Sheet<'_> {
    /// The rows that hold something.
    pub(super) fn rows(self) -> impl Iterator<Item = Result<Row, TrainError>> {
        let bytes = self.text.as_bytes();
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.delimiter).has_headers(false).flexible(true);
        let mut number = 0;
        let records = builder.from_reader(bytes.chain(END.as_bytes())).into_records();
        let rows = records.map(move |record| {
            let record = record.map_err(|error| Table.because(error.to_string()))?;
            // The parser skips blank lines, but a spreadsheet counts them.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            number += 1 + bytes.iter().skip(start).take_while(|&&byte| byte == b'\n').count();
            if let Some(column) = record.iter().position(|cell| cell.ends_with(END)) {
                return Err(Cell.because("a quote opens here and never closes").at(number, column));
            }
            let row = Row { number, record };
            if let Some((column, _)) = row.filled().find(|&(column, _)| column >= MOST_COLUMNS) {
                let message = format!("there are over {MOST_COLUMNS} columns");
                return Err(TooLarge.because(message).at(number, column));
            }
            Ok(row)
        });
        rows.filter(|row| !row.as_ref().is_ok_and(|row| row.filled().all(|(_, cell)| cell == "\0")))
    }
}
