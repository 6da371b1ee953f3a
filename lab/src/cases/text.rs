//! TF-IDF as scikit-learn's `TfidfVectorizer` has it by default: lower case, words of two or more
//! characters, raw counts, a smoothed inverse frequency, and vectors of length 1.

use std::collections::BTreeMap;

use rust_stemmers::{Algorithm, Stemmer};

use super::hit::{TextMatch, WordMatch};

/// A weight for each term.
type Vector = BTreeMap<String, f64>;

/// How well each of `documents` answers `query`.
pub(super) fn matches<'a>(
    query: &str,
    documents: impl Iterator<Item = &'a str>,
    stemming: bool,
) -> Vec<TextMatch> {
    let stemmer = stemming.then(|| Stemmer::create(Algorithm::English));
    let term = |word: &str| stemmer.as_ref().map_or(word.into(), |stemmer| stemmer.stem(word)).into_owned();
    let count = |text: &str| {
        let mut counts = Vector::new();
        words(text).iter().for_each(|word| *counts.entry(term(word)).or_default() += 1.0);
        counts
    };

    let documents: Vec<Vector> = documents.map(count).collect();
    let mut holders = BTreeMap::<&str, f64>::new();
    documents.iter().flat_map(Vector::keys).for_each(|term| *holders.entry(term).or_default() += 1.0);
    let rarity =
        |term: &str| Some(libm::log((1.0 + documents.len() as f64) / (1.0 + holders.get(term)?)) + 1.0);

    let wanted = unit_vector(&count(query), rarity);
    // A hit shows the word that was typed, not its stem.
    let typed: BTreeMap<_, _> = words(query).into_iter().rev().map(|word| (term(&word), word)).collect();
    let compare = |document: &Vector| {
        let shared = unit_vector(document, rarity).into_iter().filter_map(|(term, weight)| {
            Some(WordMatch { score: weight * wanted.get(&term)?, word: typed[&term].clone() })
        });
        let mut words: Vec<_> = shared.collect();
        words.sort_by(|a, b| b.score.total_cmp(&a.score));
        TextMatch { score: words.iter().fold(0.0, |sum, word| sum + word.score).min(1.0), words }
    };
    documents.iter().map(compare).collect()
}

pub(super) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let runs = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    runs.filter(|run| run.chars().nth(1).is_some()).map(str::to_owned).collect()
}

/// Terms without a rarity are in no document, and are left out.
fn unit_vector(counts: &Vector, rarity: impl Fn(&str) -> Option<f64>) -> Vector {
    let weights = counts.iter().filter_map(|(term, count)| Some((term.clone(), count * rarity(term)?)));
    let mut vector: Vector = weights.collect();
    let length = libm::sqrt(vector.values().map(|weight| weight * weight).sum());
    vector.values_mut().for_each(|weight| *weight /= length);
    vector
}
