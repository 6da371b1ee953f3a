//! Finds the known name nearest to a misspelt one, for "did you mean" hints.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

/// The most letters of a name that are compared. Names come from files, and comparing two costs the product of their
/// lengths.
const MAX_COMPARED: usize = 200;
const MAX_LISTED: usize = 8;

/// The name in `known` that `typed` most likely misspells, comparing whole names and the parts after their last dots.
/// The first wins a tie.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let (whole, last) = (letters(typed), letters(last_part(typed)));
    let tolerance = last.len().max(3) / 3 + usize::from(last.len() > 4);
    let (mut best, mut least) = (None, (tolerance + 1, 0));
    for &name in known {
        let in_whole = distance(&whole, &letters(name));
        let slips = (in_whole.min(distance(&last, &letters(last_part(name)))), in_whole);
        if slips < least {
            (best, least) = (Some(name), slips);
        }
    }
    best
}

/// The end of a message about an unknown name: the nearest of `known`, or else the first few.
pub fn did_you_mean(typed: &str, known: &[&str]) -> String {
    match (nearest(typed, known), known) {
        (Some(name), _) => format!("; did you mean `{name}`?"),
        (None, []) => String::new(),
        (None, [only]) => format!("; there is only `{only}`"),
        (None, _) if known.len() <= MAX_LISTED => format!("; use one of `{}`", known.join("`, `")),
        (None, _) => format!("; use one of `{}`, …", known[..MAX_LISTED].join("`, `")),
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, last)| last)
}

fn letters(name: &str) -> Vec<char> {
    let mut letters = Vec::new();
    for letter in name.to_lowercase().chars().take(MAX_COMPARED) {
        letters.push(letter);
    }
    letters
}

/// How many letters must be added, dropped, changed or swapped to turn `a` into `b`.
fn distance(a: &[char], b: &[char]) -> usize {
    // The distance between the first `i` letters of `a` and the first `j` of `b` is at `at(i, j)`.
    let at = |i: usize, j: usize| i * (b.len() + 1) + j;
    let mut table = vec![0; at(a.len() + 1, 0)];
    for i in 0..a.len() + 1 {
        for j in 0..b.len() + 1 {
            let mut least = i + j;
            if i > 0 && j > 0 {
                let changed = table[at(i - 1, j - 1)] + usize::from(a[i - 1] != b[j - 1]);
                least = changed.min(table[at(i - 1, j)] + 1).min(table[at(i, j - 1)] + 1);
            }
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                least = least.min(table[at(i - 2, j - 2)] + 1);
            }
            table[at(i, j)] = least;
        }
    }
    table[at(a.len(), b.len())]
}
