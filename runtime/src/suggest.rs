//! Which name was probably meant.

use alloc::vec::Vec;

/// In letters. Names come from files, and comparing two costs the product of their lengths.
const MAX_COMPARED: usize = 200;

/// The dotted name among `known` that is most like `name`, as a whole or in its last part.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let (whole, last) = (letters(name), letters(last_part(name)));
    let scored = known.map(|known| {
        let in_whole = edits(&whole, &letters(known));
        (in_whole.min(edits(&last, &letters(last_part(known)))), in_whole, known)
    });
    scored.filter(|&(edits, ..)| edits <= last.len().div_ceil(3)).min().map(|(.., known)| known)
}

fn last_part(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, last)| last)
}

fn letters(name: &str) -> Vec<char> {
    name.chars().flat_map(char::to_lowercase).take(MAX_COMPARED).collect()
}

/// How many letters must be added, dropped, changed or swapped to turn `a` into `b`.
fn edits(a: &[char], b: &[char]) -> usize {
    let mut rows: Vec<Vec<_>> = (0..=a.len()).map(|i| (i..=i + b.len()).collect()).collect();
    for i in 0..a.len() {
        for j in 0..b.len() {
            let changed = rows[i][j] + usize::from(a[i] != b[j]);
            let is_swap = i > 0 && j > 0 && (a[i], a[i - 1]) == (b[j - 1], b[j]);
            let swapped = if is_swap { rows[i - 1][j - 1] + 1 } else { changed };
            rows[i + 1][j + 1] = changed.min(swapped).min(rows[i][j + 1] + 1).min(rows[i + 1][j] + 1);
        }
    }
    rows[a.len()][b.len()]
}
