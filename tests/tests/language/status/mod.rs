//! `status`: what a machine says that it is waiting for.

mod charts;
mod npcs;
mod tasks;

use walkon::status::Status;

/// Compares line by line, whatever the column in which the notes stand.
#[track_caller]
fn assert_shows(status: &Status, expected: &[&str]) {
    let tidy = |line: &str| match line.split_once("  [") {
        Some((text, notes)) => format!("{} [{notes}", text.trim_end()),
        None => line.to_owned(),
    };
    assert_eq!(Vec::from_iter(status.to_string().lines().map(tidy)), expected, "\n{status}");
}
