//! Plain text that fits a terminal.

use std::fmt::{self, Display, Formatter};
use std::iter::once;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Block, Report, Table, printable};

const WIDTH: usize = 100;
const GAP: usize = 2;
/// Any two columns of this width fit side by side.
const WIDEST_COLUMN: usize = (WIDTH - GAP) / 2;
/// Text is wrapped down to this width before a table is split.
const NARROWEST_TEXT: usize = 24;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_paragraph(f, &self.title)?;
        for block in &self.blocks {
            match block {
                Block::Heading(heading) => {
                    writeln!(f)?;
                    write_paragraph(f, heading)?;
                    writeln!(f, "{}", "-".repeat(heading.width().min(WIDTH)))?;
                }
                Block::Text(text) => writeln!(f).and_then(|()| write_paragraph(f, text))?,
                Block::Table(table) => write!(f, "\n{table}")?,
                Block::Details(..) | Block::Plots(_) => {}
            }
        }
        Ok(())
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.shown();
        let widths = self.widths(&rows);
        let numeric: Vec<_> = (0..widths.len()).map(|column| self.is_numeric(column)).collect();
        for (index, panel) in panels(&widths).iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            let layout: Vec<_> = panel.iter().map(|&column| (widths[column], numeric[column])).collect();
            write_row(f, &layout, panel.iter().map(|&column| self.columns[column].as_str()))?;
            for row in &rows {
                write_row(f, &layout, panel.iter().map(|&column| row[column].as_str()))?;
            }
        }
        Ok(())
    }
}

impl Table {
    fn widths(&self, rows: &[Vec<String>]) -> Vec<usize> {
        let natural = |column: usize| {
            let cells = rows.iter().map(|row| row[column].as_str()).chain([&*self.columns[column]]);
            cells.map(|text| printable(text).width()).max().unwrap_or(0).min(WIDTH)
        };
        let mut widths: Vec<_> = (0..self.columns.len()).map(natural).collect();
        let numeric: Vec<_> = (0..widths.len()).map(|column| self.is_numeric(column)).collect();
        let floor = |column: usize| if numeric[column] { WIDEST_COLUMN } else { NARROWEST_TEXT };
        while span(widths.iter().copied()) > WIDTH {
            let shrinkable = (0..widths.len()).filter(|&column| widths[column] > floor(column));
            let Some(widest) = shrinkable.max_by_key(|&column| widths[column]) else { break };
            widths[widest] -= 1;
        }
        widths
    }
}

fn span(widths: impl Iterator<Item = usize>) -> usize {
    widths.map(|width| width + GAP).sum::<usize>().saturating_sub(GAP)
}

/// Groups of columns that fit, each led by the first column.
fn panels(widths: &[usize]) -> Vec<Vec<usize>> {
    let mut panels: Vec<Vec<usize>> = Vec::new();
    for column in 0..widths.len() {
        match panels.last_mut() {
            Some(panel) if span(panel.iter().chain(once(&column)).map(|&at| widths[at])) <= WIDTH => {
                panel.push(column);
            }
            Some(_) => panels.push(vec![0, column]),
            None => panels.push(vec![0]),
        }
    }
    panels
}

fn write_row<'a>(
    f: &mut Formatter<'_>,
    layout: &[(usize, bool)],
    cells: impl Iterator<Item = &'a str>,
) -> fmt::Result {
    let cells: Vec<_> = cells.zip(layout).map(|(text, &(width, _))| wrap(text, width)).collect();
    for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
        let padded = cells.iter().zip(layout).map(|(lines, &(width, is_numeric))| {
            let text = lines.get(line).map_or("", String::as_str);
            let padding = " ".repeat(width.saturating_sub(text.width()));
            if is_numeric { padding + text } else { format!("{text}{padding}") }
        });
        writeln!(f, "{}", padded.collect::<Vec<_>>().join(&" ".repeat(GAP)).trim_end())?;
    }
    Ok(())
}

fn write_paragraph(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    wrap(text, WIDTH).iter().try_for_each(|line| writeln!(f, "{line}"))
}

/// Breaks between words, and inside one only if it is longer than a line.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in printable(text).split_whitespace() {
        if !line.is_empty() && line.width() + 1 + word.width() > width {
            lines.push(std::mem::take(&mut line));
        } else if !line.is_empty() {
            line.push(' ');
        }
        for letter in word.chars() {
            if word.width() > width && line.width() + letter.width().unwrap_or(0) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
    }
    lines.push(line);
    lines
}
