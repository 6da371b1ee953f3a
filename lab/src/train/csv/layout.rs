//! Finding the delimiter and the header.

use super::number::Readings;
use super::rows::{Row, Sheet};
use crate::train::TrainError;
use crate::train::TrainErrorKind::{Ambiguous, Table};

/// How many rows are looked at.
const SAMPLE: usize = 200;

pub(super) fn find(text: &str, header_row: Option<usize>) -> Result<(Sheet<'_>, Row), TrainError> {
    if text.trim().is_empty() {
        return Err(Table.because("the file is empty"));
    }
    let sheet = declared(text).unwrap_or_else(|| likeliest(text));
    let header = match header_row {
        Some(number) => {
            let row = sheet.rows().find(|row| !row.as_ref().is_ok_and(|row| row.number < number));
            let row = row.transpose()?.filter(|row| row.number == number);
            row.ok_or_else(|| Table.because(format!("there are no names in row {number}")))?
        }
        None => header(sheet)?,
    };
    Ok((sheet, header))
}

/// Obeys a first line such as `sep=;`. Excel does not show it, so it is not counted as a row.
fn declared(text: &str) -> Option<Sheet<'_>> {
    let (first, text) = text.split_once('\n')?;
    match first.trim_matches('"').as_bytes().split_at_checked(4)? {
        (key, &[delimiter]) if key.eq_ignore_ascii_case(b"sep=") => Some(Sheet { text, delimiter }),
        _ => None,
    }
}

/// The delimiter that gives the most values. A wrong one leaves cells that are errors later.
fn likeliest(text: &str) -> Sheet<'_> {
    let merit = |sheet: &Sheet<'_>| {
        let (mut values, mut cells, mut widest) = (0, 0, 0);
        for row in sheet.rows().take(SAMPLE) {
            // An error means that this delimiter splits something, so it may be the one.
            let Ok(row) = row else { return (values, 0, usize::MAX) };
            let width = row.filled().count();
            // A row left whole proves nothing, although `1,0` would pass for one number.
            if width > 1 {
                (values, cells) = (values + count_values(&row), cells + width);
                widest = widest.max(width);
            }
        }
        // `1,5;0,3` has two values either way, but commas leave a third cell over.
        (values, values * 1000 / cells.max(1), widest)
    };
    let sheets = b"|\t;,".map(|delimiter| Sheet { text, delimiter });
    sheets.into_iter().max_by_key(merit).unwrap_or(Sheet { text, delimiter: b',' })
}

/// The widest row of words above the first row of values. Narrower ones before it are titles.
fn header(sheet: Sheet<'_>) -> Result<Row, TrainError> {
    let mut candidates = Vec::new();
    for row in sheet.rows().take(SAMPLE) {
        let row = row?;
        match count_values(&row) {
            0 => candidates.push(row),
            1 => {}
            _ => break,
        }
    }
    let width = candidates.iter().map(|row| row.filled().count()).fold(2, usize::max);
    let mut widest = candidates.into_iter().filter(|row| row.filled().count() == width);
    match (widest.next(), widest.next()) {
        (Some(header), None) => Ok(header),
        (Some(first), Some(second)) => Err(Ambiguous.because(format!(
            "the column names may be in row {} or in row {}: say which with `--header-row`",
            first.number, second.number,
        ))),
        (None, _) => Err(Table.because(
            "found no row of column names above the values: add one, or point to it with `--header-row`",
        )),
    }
}

fn count_values(row: &Row) -> usize {
    row.filled().filter(|(_, cell)| Readings::of(cell).is_value()).count()
}
