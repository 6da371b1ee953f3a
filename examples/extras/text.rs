//! Numbers, times and charts as text.

use std::io::{self, Write};

use walkon_examples::village::world::DAY_START;

/// How many minutes one column of a day-long strip stands for.
pub const MINUTES_PER_COLUMN: usize = 20;
/// The width of a day-long strip.
pub const COLUMNS: usize = 24 * 60 / MINUTES_PER_COLUMN;

/// Starts a section of the report.
pub fn heading(out: &mut impl Write, title: &str) -> io::Result<()> {
    writeln!(out, "\n{:─<96}", format!("── {title} "))
}

/// A labelled line. Every strip is written by this, so that all line up under the [`ruler`].
pub fn row(out: &mut impl Write, label: &str, content: &str) -> io::Result<()> {
    writeln!(out, "{}", format!("  {label:<21} {content}").trim_end())
}

/// The times of day over a strip.
pub fn ruler() -> String {
    let width = 180 / MINUTES_PER_COLUMN;
    (0..8).map(|mark| format!("{:<width$}", clock(mark * 180))).collect()
}

/// The time of day, `minute` minutes into the simulation.
pub fn clock(minute: usize) -> String {
    let minute = minute + DAY_START.as_secs() as usize / 60;
    format!("{:02}:{:02}", minute / 60 % 24, minute % 60)
}

/// A span such as `7h05`.
pub fn hours(minutes: f64) -> String {
    let minutes = minutes.round() as u64;
    format!("{}h{:02}", minutes / 60, minutes % 60)
}

/// A number such as `10,000`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// One block for each count, full at `top` and blank only at zero.
pub fn sparkline(counts: &[u64], top: u64) -> String {
    const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let block = |&count: &u64| BLOCKS[(count * 8).div_ceil(top.max(1)) as usize];
    counts.iter().map(block).collect()
}
