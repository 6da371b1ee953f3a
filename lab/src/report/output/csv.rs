//! A table for a spreadsheet.

use super::{Cell, Table};

impl Table {
    /// The column names and the rows, with every digit of each number.
    ///
    /// Text that a spreadsheet would run as a formula gets an apostrophe before it.
    #[must_use]
    pub fn to_csv(&self) -> String {
        if self.columns.is_empty() {
            return String::new();
        }
        let field = |cell: &Cell| cell.exact.clone().unwrap_or_else(|| inert(&cell.shown));
        let names = self.columns.iter().map(|name| inert(name)).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(field).collect::<Vec<_>>());

        let mut writer = ::csv::Writer::from_writer(Vec::new());
        for record in [names].into_iter().chain(rows) {
            writer.write_record(record).expect("rows have one length, and memory takes any write");
        }
        let bytes = writer.into_inner().expect("memory takes any write");
        String::from_utf8(bytes).expect("every field is a string")
    }
}

/// Where the list separator is not a comma, a spreadsheet also starts a cell after `;` or a tab.
fn inert(text: &str) -> String {
    let piece = |piece: &str| {
        let start = piece.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{piece}") } else { piece.to_owned() }
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(piece).collect()
}
