//! Former names that would make a save ambiguous.

use std::collections::BTreeSet;

use proc_macro2::Ident;

use crate::chart::model::Chart;
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::plain;

pub fn check(chart: &Chart, diagnostics: &mut Diagnostics) {
    let states = chart.states[1..].iter().map(|state| (&state.name, &state.attributes.was));
    let histories = chart.histories.iter().map(|history| (&history.name, &history.was));
    distinct(states.chain(histories), diagnostics);
    for state in &chart.states {
        let fields = state.stores.iter().flat_map(|&store| &chart[store].fields);
        distinct(fields.map(|field| (&field.name, &field.attributes.was)), diagnostics);
    }
}

fn distinct<'a>(
    items: impl Iterator<Item = (&'a Ident, &'a Vec<Ident>)> + Clone,
    diagnostics: &mut Diagnostics,
) {
    if items.clone().all(|(_, was)| was.is_empty()) {
        return;
    }
    let mut taken: BTreeSet<_> = items.clone().map(|(name, _)| plain(name)).collect();
    for former in items.flat_map(|(_, was)| was) {
        if !taken.insert(plain(former)) {
            let message = format!(
                "a save could not tell which `{former}` it means: a former name cannot be used again"
            );
            diagnostics.error(former.span(), message);
        }
    }
}
