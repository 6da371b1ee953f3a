//! The former names of what edits and rules generate, which follow from those of the states that
//! they are named after. A save holds the generated names, and the user cannot put `#[was]` on them.

use proc_macro2::Ident;

use super::super::{Named, Resolver};
use crate::syntax::saves::combinations;
use crate::syntax::tokens::plain;

/// A state or history that a rule declares, such as `Hesitating`.
#[derive(Clone)]
pub struct RuleState {
    /// Its name in the rule.
    pub name: String,
    /// What is put before that for this match, such as `WatchNoise`, and then its former spellings.
    pub prefixes: Vec<String>,
}

impl Resolver<'_> {
    /// `name`, and then the former names of the state or history that it stands for.
    pub(super) fn spellings(&self, name: &Ident) -> Vec<String> {
        let labels = match self.names.get(&plain(name)) {
            Some(&Named::State(state)) => &self.chart[state].former_labels[..],
            Some(&Named::History(history)) => &self.chart[history].former_labels,
            _ => &[],
        };
        // A sub-chart's state is labelled `Fighting.Aiming`, and named `FightingAiming`.
        [plain(name)].into_iter().chain(labels.iter().map(|label| label.replace('.', ""))).collect()
    }

    /// The former labels of a state or history that is being declared as `name`, with `#[was(..)]`.
    ///
    /// In a rule it empties `was`, whose names every match would otherwise claim for itself.
    pub(in super::super) fn former_labels(&self, name: &Ident, was: &mut Vec<Ident>) -> Vec<String> {
        let written: Vec<_> = was.iter().map(plain).collect();
        let Some(RuleState { name, prefixes }) = self.editing.rule_states.get(&plain(name)) else {
            return written;
        };
        was.clear();
        let own = [name].into_iter().chain(&written).cloned().collect();
        [joined(&[prefixes.clone(), own]).split_off(1), written].concat()
    }
}

/// The spellings of a name that is `parts` in a row, starting with today's.
pub fn joined(parts: &[Vec<String>]) -> Vec<String> {
    combinations(parts).iter().map(|names| names.concat()).collect()
}
