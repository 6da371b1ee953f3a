//! Reading decisions from a CSV, as spreadsheets save them.

mod columns;
mod layout;
mod number;
mod options;
mod rows;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use self::columns::{Column, Columns};
use self::number::Readings;
use self::rows::Row;
use super::TrainErrorKind::{Ambiguous, Cell, Table, TooLarge};
use super::dataset::check_output;
use super::{Dataset, TrainError};
use crate::quote::quoted;

pub use options::{CsvOptions, DecimalMark};

const MOST_BYTES: usize = 64 << 20;

impl Dataset {
    /// Reads a CSV file.
    ///
    /// # Errors
    /// As [`from_csv`](Self::from_csv), and if the file cannot be read.
    pub fn load_csv(path: impl AsRef<Path>, options: &CsvOptions) -> Result<Self, TrainError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| TrainError::io("read", &error))
            .and_then(|_| Self::from_csv(&bytes, options))
            .map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a CSV file, in any of the forms that `docs/neural.md` lists.
    ///
    /// # Errors
    /// If a cell is bad, a column is missing, there are no rows, or it can be read in two ways.
    /// Also if it is over 64 MiB or 1,024 columns.
    pub fn from_csv(bytes: &[u8], options: &CsvOptions) -> Result<Self, TrainError> {
        if bytes.len() > MOST_BYTES {
            return Err(TooLarge.because("the file is over 64 MiB"));
        }
        let text = text::decode(bytes)?;
        let (sheet, header) = layout::find(&text, options.header_row)?;
        let columns = Columns::choose(&header, options)?;
        let body = || sheet.rows().filter(|row| !row.as_ref().is_ok_and(|row| row.number <= header.number));
        let mark = match options.decimal {
            Some(mark) => Some(mark),
            None => shown_mark(body(), &columns)?,
        };

        let name = |column: &Column| column.name.clone();
        let mut data = Self::new(columns.inputs.iter().map(name), columns.outputs.iter().map(name))?;
        for row in body() {
            let row = row?;
            columns.refuse_strays(&row)?;
            let read = |column: &Column, is_output: bool| {
                value(row.cell(column.index), &column.name, mark, sheet.delimiter)
                    .and_then(|x| if is_output { check_output(&column.name, x).map(|()| x) } else { Ok(x) })
                    .map_err(|error| error.at(row.number, column.index))
            };
            let inputs: Result<Vec<_>, _> = columns.inputs.iter().map(|c| read(c, false)).collect();
            let outputs: Result<Vec<_>, _> = columns.outputs.iter().map(|c| read(c, true)).collect();
            data.push(&inputs?, &outputs?)?;
        }
        if data.rows().len() == 0 {
            return Err(Table.because(format!("there is nothing below the names in row {}", header.number)));
        }
        Ok(data)
    }
}

/// The decimal mark of the numbers that can be read in only one way, if there are any.
fn shown_mark(
    rows: impl Iterator<Item = Result<Row, TrainError>>,
    columns: &Columns,
) -> Result<Option<DecimalMark>, TrainError> {
    let mut shown = None;
    for row in rows {
        let row = row?;
        for column in columns.inputs.iter().chain(&columns.outputs) {
            let cell = row.cell(column.index);
            let Some(mark) = Readings::of(cell).only_mark() else { continue };
            let (first_mark, first) =
                shown.get_or_insert_with(|| (mark, format!("{} in row {}", quoted(cell), row.number)));
            if mark != *first_mark {
                let message = format!("{} has another decimal mark than {first}", quoted(cell));
                return Err(Ambiguous.because(message).at(row.number, column.index));
            }
        }
    }
    Ok(shown.map(|(mark, _)| mark))
}

fn value(cell: &str, name: &str, mark: Option<DecimalMark>, delimiter: u8) -> Result<f32, TrainError> {
    let Readings { point, comma } = Readings::of(cell);
    let value = match (mark, point, comma) {
        (Some(DecimalMark::Comma), ..) => comma,
        // Between commas, `1.234` is what every program writes for a fraction.
        (None, Some(point), Some(comma)) if point != comma && (delimiter != b',' || cell.contains(',')) => {
            return Err(Ambiguous.because(format!(
                "{} may be {point} or {comma}: give the decimal mark, with `--decimal point` or `--decimal comma`",
                quoted(cell),
            )));
        }
        _ => point,
    };
    let fault = match value {
        Some(value) if value.is_finite() => return Ok(value),
        Some(_) => "which is too large for an f32",
        None if cell.is_empty() => return Err(Cell.because(format!("{} is empty", quoted(name)))),
        None if point.or(comma).is_some() => "which has the other decimal mark",
        None => "which is not a number, yes or no",
    };
    Err(Cell.because(format!("{} is {}, {fault}", quoted(name), quoted(cell))))
}
