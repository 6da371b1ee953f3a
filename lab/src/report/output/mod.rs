//! A document, and the three forms that it is written in.

mod csv;
mod html;
mod plot;
mod svg;
mod table;
mod terminal;

use std::io;
use std::path::Path;

use crate::file::write_atomically;
pub use plot::Plot;
pub use table::{Cell, Table};

/// Headings, paragraphs, tables and plots. All that it is given is text, never markup.
///
/// It displays within 100 columns, without its plots.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    title: String,
    blocks: Vec<Block>,
    data: Table,
}

#[derive(Clone, Debug, PartialEq)]
enum Block {
    Heading(String),
    Text(String),
    Table(Table),
    Details(String, Table),
    /// Neighbours share a row of the page.
    Plots(Vec<Plot>),
}

impl Report {
    /// A report with only a title.
    #[must_use]
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new(), data: Table::default() }
    }

    /// Starts a section.
    pub fn heading(&mut self, heading: impl Into<String>) -> &mut Self {
        self.add(Block::Heading(heading.into()))
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Text(text.into()))
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table) -> &mut Self {
        self.add(Block::Table(table))
    }

    /// Adds a long table, which the page folds under `summary` and the terminal leaves out.
    pub fn details(&mut self, summary: impl Into<String>, table: Table) -> &mut Self {
        self.add(Block::Details(summary.into(), table))
    }

    /// Adds a plot, which only the page shows.
    pub fn plot(&mut self, plot: Plot) -> &mut Self {
        if let Some(Block::Plots(plots)) = self.blocks.last_mut() {
            plots.push(plot);
            return self;
        }
        self.add(Block::Plots(vec![plot]))
    }

    /// Sets the table that the CSV holds. The other forms do not show it.
    pub fn data(&mut self, table: Table) -> &mut Self {
        self.data = table;
        self
    }

    /// Its [`data`](Self::data), as [`Table::to_csv`] writes it.
    #[must_use]
    pub fn to_csv(&self) -> String {
        self.data.to_csv()
    }

    /// One page that needs no other file, no network and no script.
    #[must_use]
    pub fn to_html(&self) -> String {
        html::Page(self).to_string()
    }

    /// Writes [`to_csv`](Self::to_csv) to a file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. The error names it, and its old contents are kept.
    pub fn save_csv(&self, path: impl AsRef<Path>) -> io::Result<()> {
        save(path.as_ref(), &self.to_csv())
    }

    /// Writes [`to_html`](Self::to_html) to a file.
    ///
    /// # Errors
    ///
    /// As for [`save_csv`](Self::save_csv).
    pub fn save_html(&self, path: impl AsRef<Path>) -> io::Result<()> {
        save(path.as_ref(), &self.to_html())
    }

    fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }
}

fn save(path: &Path, text: &str) -> io::Result<()> {
    write_atomically(path, text.as_bytes())
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}

/// `text` on one line, without the characters that command a terminal or reverse what follows.
fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        _ if letter.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}
