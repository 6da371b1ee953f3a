//! How alike two names are.

use std::collections::BTreeSet;

use rust_stemmers::{Algorithm, Stemmer};

/// Names with the same stems, such as `Flee` and `Fleeing`, fit this well.
const SAME_STEMS: f64 = 0.9;

/// A name or a guard, cut into the stems of its words.
pub(super) struct Name<'a> {
    text: &'a str,
    stems: BTreeSet<String>,
}

impl<'a> Name<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let stemmer = Stemmer::create(Algorithm::English);
        let words = words(text).into_iter().filter(|word| word != "self");
        Self { text, stems: words.map(|word| stemmer.stem(&word).into_owned()).collect() }
    }

    /// Whether it stands for any name.
    pub(super) fn is_open(&self) -> bool {
        self.text.is_empty() || self.text.starts_with('?')
    }

    /// How well `found` answers this name, by Dice's coefficient of their stems.
    pub(super) fn fit(&self, found: &Self) -> f64 {
        if self.is_open() || self.text.eq_ignore_ascii_case(found.text) {
            return 1.0;
        }
        SAME_STEMS * 2.0 * self.shared(found) / (self.stems.len() + found.stems.len()).max(1) as f64
    }

    /// The share of these words that `found` has.
    pub(super) fn share_in(&self, found: &Self) -> f64 {
        if self.stems.is_empty() { 1.0 } else { self.shared(found) / self.stems.len() as f64 }
    }

    fn shared(&self, other: &Self) -> f64 {
        self.stems.intersection(&other.stems).count() as f64
    }
}

/// The words of `EnemyAt` or `self.in_sight`, in lower case.
pub(in crate::cases) fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for letter in text.chars() {
        if letter.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    spaced
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}
