//! Checks where a task's clauses (`requires`, `retry` and so on) are allowed, and which clause an edit's new one
//! replaces.

use std::mem::take;

use proc_macro2::Span;
use walkon_model::{Amount, Flow, Kind, Purpose, ROOT, StateId};

use super::code::{Draft, Role, number_function};
use super::resolver::Resolver;
use crate::chart::tree::{self, Code, Trigger};
use crate::syntax::numbers::number;

/// Gives the state `id` its `score`, `margin` and `restart`, and takes from `written` the clauses that
/// cannot stand there. The others are resolved with its transitions.
pub fn fill(resolver: &mut Resolver, id: StateId, written: &mut tree::State, is_addition: bool) {
    let is_switched = is_addition && !resolver.origin.switches.is_empty();
    for clause in take(&mut written.transitions) {
        let Some(word) = clause.purpose.word() else {
            resolver.chart[id].handles_ending |= matches!(clause.trigger, Trigger::Done(_));
            written.transitions.push(clause);
            continue;
        };
        if fits(resolver, id, word, clause.span) && make_room(resolver, id, &clause, is_switched) {
            resolver.chart[id].handles_ending |= clause.purpose == Purpose::Retry;
            written.transitions.push(clause);
        }
    }
    if let Some(span) = written.restart {
        if is_switched {
            resolver.diagnostics.error(span, "`restart` cannot be a switch: derive a second chart");
        }
        resolver.chart[id].restarts = true;
    }
    if let Some(score) = amount(resolver, id, "score", written.score.as_ref(), is_switched) {
        resolver.chart[id].scores.retain(|_| is_switched);
        resolver.chart[id].scores.push(score);
    }
    if let Some(margin) = amount(resolver, id, "margin", written.margin.as_ref(), is_switched) {
        resolver.chart[id].margins.retain(|_| is_switched);
        resolver.chart[id].margins.push(margin);
    }
    if let (Some(first), Flow::Sequence | Flow::Select) = (written.initial.first(), resolver.chart[id].flow) {
        let advice = match resolver.chart[id].flow {
            Flow::Sequence => {
                "a `sequence` starts at its first step: remove this `initial`, and put the steps in order"
            }
            _ => "a `select` starts by choosing: remove this `initial`, and give the children scores",
        };
        resolver.diagnostics.error(first.name.span(), advice);
        written.initial.clear();
    }
}

/// Whether the clause `word` can stand in the state `id`. If not, that is reported.
fn fits(resolver: &mut Resolver, id: StateId, word: &str, span: Span) -> bool {
    let (state, around) = (&resolver.chart[id], resolver.chart.flow_around(id));
    let name = &state.name;
    let message = match word {
        "margin" if state.flow == Flow::Select => return true,
        "margin" => format!("`{name}` is not a `select`, so it has no `margin`: move this to the `select`"),
        "commit" | "retry" | "score" if state.kind == Kind::Final => {
            format!(
                "`{name}` is final and ends its parent at once, so it has no `{word}`: remove this, or make it a `state`"
            )
        }
        "commit" => return true,
        _ if id == ROOT => {
            format!(
                "a chart has no `{word}` of its own: put it on the state that uses the chart, as in `state S = {name} {{ .. }}`"
            )
        }
        "score" if around != Flow::Select => {
            format!(
                "only a `select` reads a `score`, and `{name}` is not directly inside one: make its parent a `select`"
            )
        }
        _ => return true,
    };
    resolver.diagnostics.error(span, message);
    false
}

/// Drops the clause that `new` replaces. Under a switch both stay, and both hold.
fn make_room(resolver: &mut Resolver, id: StateId, new: &tree::Transition, is_switched: bool) -> bool {
    if is_switched && new.purpose == Purpose::Retry && resolver.chart.retry_of(id).is_some() {
        let message = "a switch cannot replace a `retry`: let the first read its numbers from chart data";
        resolver.diagnostics.error(new.span, message);
        return false;
    }
    if !is_switched && new.purpose != Purpose::Requires {
        resolver.chart[id].transitions.retain(|old| old.purpose != new.purpose);
    }
    true
}

fn amount(
    resolver: &mut Resolver,
    id: StateId,
    word: &'static str,
    code: Option<&Code>,
    is_switched: bool,
) -> Option<Amount> {
    let code = code.filter(|code| fits(resolver, id, word, code.span))?;
    let literal = number(&code.tokens);
    if word == "margin" && literal.is_some_and(|margin| margin < 0.0) {
        return resolver.refuse(code.span, "a margin cannot be negative: use 0 to let any better score win");
    }
    let mut draft = Draft::new(Role::Query, word, id);
    (draft.allows, draft.precedes_entry) = (code.allows.clone(), word == "score");
    let mut call = number_function(resolver, draft, code);
    if is_switched {
        call.only_if = resolver.origin.switches.clone();
    }
    Some(Amount { call, literal })
}
