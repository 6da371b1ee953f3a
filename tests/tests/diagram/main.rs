//! Diagrams. The text of each is kept in `fixtures/diagrams/`, where `.ci/diagrams` gives it to the real tools.

mod pictures;
mod readme;
mod round_trip;
mod schema;
mod tasks;

use std::fmt::Display;
use std::fs;

/// Rewrites the fixtures that differ, and then fails, so that `git diff` shows the change.
#[track_caller]
fn assert_fixtures(fixtures: &[(&str, &dyn Display)]) {
    let mut stale = Vec::new();
    for (name, text) in fixtures {
        let (path, text) = (format!("fixtures/diagrams/{name}"), text.to_string());
        if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            fs::write(&path, text).unwrap();
            stale.push(path);
        }
    }
    assert!(stale.is_empty(), "{stale:?} changed, and have been rewritten");
}
