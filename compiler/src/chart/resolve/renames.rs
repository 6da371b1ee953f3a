//! Derives the former names of states that edits and rules generate, from those of the states that they are named
//! after. Saves hold the generated names, and the user has nowhere to put a `#[was]` for them.

use proc_macro2::Ident;
use walkon_model::Text;
use walkon_model::saved::combinations;

pub use super::resolver::RuleState;
use super::resolver::{Named, Resolver};
use crate::syntax::tokens::plain;

/// `name`, and then the former names of the state or history that it stands for.
pub fn spellings(resolver: &Resolver, name: &str) -> Vec<String> {
    let labels = match resolver.names.get(name) {
        Some(&Named::State(state)) => &resolver.chart[state].former_labels[..],
        Some(&Named::History(history)) => &resolver.chart[history].former_labels,
        _ => &[],
    };
    let mut spellings = vec![name.to_owned()];
    for label in labels {
        // A sub-chart's state is labelled `Fighting.Aiming`, and named `FightingAiming`.
        spellings.push(label.replace('.', ""));
    }
    spellings
}

/// The former labels of a state or history that is being declared as `name`, with `#[was(..)]`.
///
/// Inside a rule this empties `was`, or every match would claim the same former names.
pub fn former_labels(resolver: &Resolver, name: &str, was: &mut Vec<Ident>) -> Vec<String> {
    let mut written = Vec::new();
    for former in &*was {
        written.push(plain(former));
    }
    let Some(RuleState { name, prefixes }) = resolver.origin.rule_states.get(name) else { return written };
    was.clear();
    let mut own = written.clone();
    own.insert(0, name.clone());
    let mut labels = joined(&[prefixes.clone(), own]).split_off(1);
    labels.append(&mut written);
    labels
}

/// The spellings of a name that is `parts` in a row, starting with today's.
pub fn joined(parts: &[Vec<String>]) -> Vec<String> {
    let mut spellings = Vec::new();
    for names in combinations(parts) {
        spellings.push(names.concat());
    }
    spellings
}

pub fn texts(labels: Vec<String>) -> Vec<Text> {
    let mut texts = Vec::new();
    for label in labels {
        texts.push(label.into());
    }
    texts
}
