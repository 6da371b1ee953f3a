//! Reports the faults that the model's checks find, at the user's tokens, and unused events.

use walkon_model::check::{Fault, Problem, faults, size};
use walkon_model::{ANY_EVENT, ROOT};

use super::edit::Blame;
use super::rust::Resolved;
use super::tree::{EventEnum, Events};
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::table::Taken;
use crate::syntax::tokens::plain;

/// Reports a chart that exceeds a size limit and empties it, so that only its types are generated.
pub fn limit_size(Resolved { header, chart, .. }: &mut Resolved, diagnostics: &mut Diagnostics) {
    let Some(problem) = size::check(chart) else { return };
    diagnostics.error(header.name.span(), problem.to_string());
    let root = &mut chart[ROOT];
    (root.children, root.initial, root.transitions) = Default::default();
    (root.entry, root.exit, root.during, root.advance, root.initial_action) = Default::default();
    chart.renumber();
}

pub fn structure(
    Resolved { header, chart, rust, .. }: &Resolved,
    blames: &[Blame],
    diagnostics: &mut Diagnostics,
) {
    for Fault { problem, site } in &faults(chart) {
        let edit = blames.iter().find(|blame| blame.problem == *problem).and_then(|blame| blame.edit);
        match (problem.lint(), edit) {
            // A transition that `#[cfg]` has left out may be the way in.
            _ if header.has_disabled_parts && matches!(problem, Problem::Unreachable(_)) => {}
            (Some(lint), _) => diagnostics.warn(rust.span(*site), lint, problem.to_string()),
            (None, Some(edit)) => diagnostics.error(edit, format!("this edit breaks the chart: {problem}")),
            (None, None) => diagnostics.error(rust.span(*site), problem.to_string()),
        }
    }
}

/// Warns of an event that `own` declares and nothing handles or emits. The other charts of the same
/// macro call count, if they name the same enum.
pub fn events(own: &Resolved, all: &[&Resolved], diagnostics: &mut Diagnostics) {
    let Some(Events { declaration: Some(EventEnum { name, variants, .. }), .. }) = &own.header.events else {
        return;
    };
    let mut used = Taken::default();
    for Resolved { header, chart, .. } in all {
        if header.events.as_ref().is_none_or(|events| *name != events.ty.to_string()) {
            continue;
        }
        if header.has_disabled_parts
            || chart.transitions().iter().any(|each| each.cases().iter().any(Option::is_none))
        {
            return;
        }
        for variant in chart.heard_variants() {
            used.add(variant.name.plain(), ());
        }
        chart.calls().iter().for_each(|call| used.add_all(&call.needs.emits));
    }
    for variant in variants {
        let name = plain(&variant.name);
        if !variant.may_be_unused
            && !variant.attributes.disabled
            && !used.contains(&name)
            && !used.contains(ANY_EVENT)
        {
            diagnostics.warn(
                variant.name.span(),
                "unused_event",
                format!("nothing handles or emits `{name}`: use it, remove it"),
            );
        }
    }
}
