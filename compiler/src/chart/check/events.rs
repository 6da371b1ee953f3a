//! Warns of a declared event that nothing handles or emits.

use std::collections::BTreeSet;

use crate::chart::model::{Chart, Trigger};
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::plain;

/// The other charts of the same macro call count, if they name the same enum.
pub fn check(chart: &Chart, neighbours: &[Chart], diagnostics: &mut Diagnostics) {
    let declared = chart.header.events.as_ref().and_then(|events| events.declaration.as_ref());
    let Some(declared) = declared else { return };
    let shares_events = |other: &&Chart| {
        other.header.events.as_ref().is_some_and(|events| declared.name == events.ty.to_string())
    };

    // `None` stands for any event: a `_`, an expression, or code that a `#[cfg]` hides.
    let mut used = BTreeSet::new();
    for user in neighbours.iter().filter(shares_events) {
        if user.header.has_disabled_parts {
            used.insert(None);
        }
        for transition in user.transitions() {
            if let Trigger::Event(variants) = &transition.trigger {
                used.extend(variants.iter().map(|case| case.as_ref().map(|variant| plain(&variant.name))));
            }
        }
        let emitted = user.calls().flat_map(|call| &call.needs.emits);
        used.extend(emitted.map(|variant| variant.as_ref().map(plain)));
    }
    if used.contains(&None) {
        return;
    }
    for variant in &declared.variants {
        let name = plain(&variant.name);
        if !variant.may_be_unused && !variant.attributes.disabled && !used.contains(&Some(name.clone())) {
            let message = format!("nothing handles or emits `{name}`: use it, remove it");
            diagnostics.warn(variant.name.span(), "unused_event", message);
        }
    }
}
