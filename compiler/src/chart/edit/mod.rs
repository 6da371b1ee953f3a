//! Applies edits to the model, one after another. Each sees the chart as the earlier ones left it.

mod matching;
mod places;
mod regions;
mod rules;
mod states;
mod switches;
mod template;
mod transitions;

use proc_macro2::Span;
use walkon_model::Maker;
use walkon_model::check::{Problem, faults};

use super::resolve::{Named, Resolver};
use super::tree::{Change, Edit};
use crate::syntax::tokens::plain;

/// A problem in the chart, with the edit that introduced it, or `None` if it was there before any edit.
pub struct Blame {
    pub problem: Problem,
    pub edit: Option<Span>,
}

/// Applies `edits`, and says which of them has caused each problem that the chart is left with.
pub fn apply_all(resolver: &mut Resolver, edits: Vec<Edit>) -> Vec<Blame> {
    if edits.is_empty() {
        return Vec::new();
    }
    let mut blames = blame(resolver, &[], None);
    for (index, edit) in edits.into_iter().enumerate() {
        let span = edit.span;
        resolver.origin.made_by =
            Some(Maker::Edit { number: index + 1, chart: plain(&resolver.header.name).into() });
        apply(resolver, vec![edit]);
        blames = blame(resolver, &blames, Some(span));
    }
    blames
}

/// The chart's problems now. Those that are not among `earlier` are due to `edit`.
fn blame(resolver: &Resolver, earlier: &[Blame], edit: Option<Span>) -> Vec<Blame> {
    let mut blames = Vec::new();
    for fault in faults(&resolver.chart) {
        if fault.problem.lint().is_none() {
            let known = earlier.iter().find(|blame| blame.problem == fault.problem);
            blames.push(Blame { problem: fault.problem, edit: known.map_or(edit, |blame| blame.edit) });
        }
    }
    blames
}

fn apply(resolver: &mut Resolver, edits: Vec<Edit>) {
    for Edit { span, change } in edits {
        let declared = change.declared_names();
        let outcome = match change {
            Change::Add(content) => states::add(resolver, span, content),
            Change::AddBeside(content) => regions::add_beside(resolver, span, content),
            Change::MoveToRegion(name) => regions::move_to_region(resolver, span, &name),
            Change::RemoveState(name) => states::remove(resolver, &name),
            Change::ReplaceState(name, new) => states::replace(resolver, &name, new),
            Change::Remove(selector) => transitions::remove(resolver, &selector),
            Change::Redirect(selector, targets) => transitions::redirect(resolver, &selector, &targets),
            Change::Guard(selector, guard) => transitions::guard(resolver, &selector, &guard),
            Change::ScaleTimers { within, factor } => {
                transitions::scale_timers(resolver, span, within.as_ref(), &factor)
            }
            Change::Reset(name, transition) => transitions::reset(resolver, &name, transition),
            Change::Maybe(name, edits) => switches::under_switch(resolver, &name, Vec::new(), edits, apply),
            Change::Apply(application) => rules::apply(resolver, span, &application, apply),
        };
        resolver.renumber();
        if outcome.is_none() {
            for name in &declared {
                resolver.names.add(name, Named::Refused);
            }
        }
    }
}
