//! Entry sequences, outermost state first: towards targets and by default. The submodules enter by history, `resume`
//! and `select`, and check entry clauses. They and this module call each other recursively as the states nest.
//!
//! ```text
//! self.positions[0] = 3;
//! effects.entered(GuardStateId::Alive);
//! <Guard>::__entry_Alive_7c40d2b9(context);
//! self.timers.start(0, Duration::new(5, 0));
//! self.__enter_inside_Alive(context, effects);
//! ```

mod gate;
mod history;
mod resume;
pub mod select;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use walkon_model::{
    Arrival, Entry, Exit, Flow, Kind, MarkKind, ROOT, Route, SignalKind, StateId, Stream, Transition,
};

use super::{endings, notes, stores, timers};
use crate::chart::generate::calls::statements;
use crate::chart::generate::methods::{MAX_COPIES, Methods};
use crate::chart::generate::positions::{is_active, move_to};
use crate::chart::generate::unit::Unit;
use crate::chart::generate::{marks, stopwatches};
use crate::chart::names::named_after;
use crate::syntax::emit::int;
use crate::syntax::tokens::{Append, join};

/// More untargeted regions in a row than this are entered by a shared method, so that the code for
/// the transitions into a wide parallel state does not grow with its width.
const MAX_INLINE_REGIONS: usize = 3;

/// The entries of `route`.
pub fn targets(methods: &mut Methods, route: Route) -> TokenStream {
    by_shared_path(methods, route)
        .unwrap_or_else(|| follow(methods, route.scope(), &methods.unit.chart.entry_of(route)))
}

/// Enters `state` and its initial descendants.
pub fn by_default(methods: &mut Methods, state: StateId) -> TokenStream {
    join(&[arrive(methods, state, None), inside_by_default(methods, state)])
}

/// Enters the initial descendants of `state`.
pub fn inside_by_default(methods: &mut Methods, state: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    if chart[state].children.is_empty() {
        return quote!();
    }
    methods.sequence(named_after(chart, "__enter_inside", state), &|methods| {
        let action = statements(unit, chart[state].initial_action.as_slice(), Stream::Steps);
        join(&[action, follow(methods, state, &chart.default_entry(state))])
    })
}

/// Holds the arguments for `state` from a transition's action until the entry.
pub fn arguments_local(unit: &Unit, state: StateId) -> Ident {
    named_after(unit.chart, "arguments_of", state)
}

/// Holds the count of retries of `state` from before its exit until it has been entered again.
pub fn retries_local(unit: &Unit, state: StateId) -> Ident {
    named_after(unit.chart, "retries_of", state)
}

/// Enters what `entry` says, inside `outer`.
fn follow(methods: &mut Methods, outer: StateId, entry: &Entry) -> TokenStream {
    let arrivals = match entry {
        Entry::Default => return inside_by_default(methods, outer),
        Entry::History(history) => return history::restore(methods, *history),
        Entry::Choice => return select::enter(methods, outer),
        Entry::End(ending) => return endings::stop(methods, outer, *ending),
        Entry::Children(arrivals) => arrivals,
    };
    let is_targeted = |arrival: &Arrival| arrival.named_by.is_some() || arrival.towards.is_some();
    let (mut code, mut next) = (TokenStream::new(), 0);
    while let Some(arrival) = arrivals.get(next) {
        let untargeted = arrivals[next..].iter().position(is_targeted).unwrap_or(arrivals.len() - next);
        if untargeted > MAX_INLINE_REGIONS && untargeted < arrivals.len() {
            code.add(regions(methods, outer, next, next + untargeted));
            next += untargeted;
            continue;
        }
        let resume = arrival.resume(methods.unit.chart);
        let enter = match resume {
            Some(resume) => resume::resume(methods, resume),
            None => afresh(methods, arrival),
        };
        code.add(gate::checked(methods, arrival.state, arrival.gate, resume.is_some(), enter));
        next += 1;
    }
    code
}

fn afresh(methods: &mut Methods, arrival: &Arrival) -> TokenStream {
    let (unit, state) = (methods.unit, arrival.state);
    let is_retry = arrival.named_by.is_some_and(|target| target.is_retry);
    let has_arguments = arrival.named_by.is_some_and(|target| target.arguments.is_some())
        || (is_retry && unit.chart.takes_arguments(state));
    let mut code = arrive(methods, state, has_arguments.then(|| arguments_local(unit, state)));
    if is_retry {
        let count = retries_local(unit, state);
        code.add(marks::set_retries(unit, state, quote!(#count)));
    }
    code.add(follow(methods, state, &arrival.inside));
    code
}

/// Enters the regions of `parallel` from number `first` up to `end`, by default.
fn regions(methods: &mut Methods, parallel: StateId, first: usize, end: usize) -> TokenStream {
    let (chart, first, end) = (methods.unit.chart, int(first), int(end));
    let name = named_after(chart, "__enter_regions_of", parallel);
    let parameter = quote!(regions: ::core::ops::Range<::core::primitive::usize>);
    methods.sequence_with(name, parameter, quote!(#first..#end), &|methods| {
        let mut code = TokenStream::new();
        for (index, &region) in chart[parallel].children.iter().enumerate() {
            let (index, enter) = (int(index), by_default(methods, region));
            code.add(quote!(if regions.contains(&#index) { #enter }));
        }
        code
    })
}

/// In a large chart, enters a far target by one call, so that code does not grow with depth.
fn by_shared_path(methods: &mut Methods, route: Route) -> Option<TokenStream> {
    let chart = methods.unit.chart;
    let (Exit::Inside(domain), [target], true) =
        (route.exit(), &route.arm().targets[..], chart.states.len() > MAX_COPIES)
    else {
        return None;
    };
    let is_end = |state: StateId| {
        let has_clauses = chart[state].transitions.iter().any(Transition::is_hold);
        state == domain
            || chart.is_region(state)
            || chart.takes_arguments(state)
            || has_clauses
            || chart.resume_of(state).is_some()
    };
    let mut path = chart.lineage(target.state);
    let length = path.clone().position(is_end)?;
    if length <= 2 || path.nth(length) != Some(domain) {
        return None;
    }
    let inside = target.history.map_or(Entry::Default, Entry::History);
    Some(join(&[reach(methods, target.state, int(domain.0)), follow(methods, target.state, &inside)]))
}

/// Enters the states from just inside the node `domain` down to `state`, all in one region.
fn reach(methods: &mut Methods, state: StateId, domain: TokenStream) -> TokenStream {
    let chart = methods.unit.chart;
    methods.sequence_with(
        named_after(chart, "__reach", state),
        quote!(domain: ::core::primitive::u16),
        domain,
        &|methods| {
            let mut code = TokenStream::new();
            if let Some(parent) = chart[state].parent.filter(|&parent| !chart.is_region(parent)) {
                let (node, reach) = (int(parent.0), reach(methods, parent, quote!(domain)));
                code.add(quote!(if domain != #node { #reach }));
            }
            code.add(arrive(methods, state, None));
            code
        },
    )
}

/// What entering `state` does, before its descendants are entered.
fn arrive(methods: &mut Methods, id: StateId, arguments: Option<Ident>) -> TokenStream {
    let (unit, state, mut code) = (methods.unit, &methods.unit.chart[id], TokenStream::new());
    if unit.layout.tracks_every_move || !state.is_compound() {
        code.add(move_to(unit, id));
    }
    if unit.layout.uses_tasks {
        code.add(reset_marks(methods, id));
    }
    code.add(stopwatches::reset(unit, id));
    code.add(notes::entered(unit, id));
    for &store in unit.chart.stores_of(id) {
        code.add(stores::make(unit, store, arguments.as_ref()));
    }
    code.add(statements(unit, &state.entry, Stream::Steps));
    for transition in &state.transitions {
        if transition.starts_at_entry() {
            code.add(timers::start(unit, transition));
        }
    }
    code.add(notes::signal(unit, SignalKind::Entered, id));
    if state.kind == Kind::Final {
        code.add(complete(methods, id));
    }
    code
}

/// Updates the marks when `state` becomes its parent's active child: reopens the parent, and marks a choice as tried.
fn join_parent(methods: &Methods, state: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    let mut code = chart[state].parent.map(|parent| endings::reopen(unit, parent)).unwrap_or_default();
    if chart.flow_around(state) == Flow::Select {
        code.add(marks::set(unit, MarkKind::Tried.of(state)));
    }
    code
}

/// What a fresh entry of `state` does to marks, and to what has been kept.
fn reset_marks(methods: &mut Methods, state: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    let mut code = TokenStream::new();
    if stores::is_keepable(unit, state) {
        code.add(stores::clear_kept(unit, state));
    }
    code.add(join_parent(methods, state));
    // What a `resume` has kept may depend on data that is now being initialised again.
    let forget = if chart.stores_of(state).is_empty() {
        stores::forget(unit, state)
    } else {
        stores::forget_all(unit, state)
    };
    if forget.is_empty() { code } else { join(&[code, forget, stores::drop_exited(methods)]) }
}

/// Ends the parent or signals its `done`, once the final state `id` has been entered.
fn complete(methods: &mut Methods, id: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    let parent = chart[id].parent.unwrap_or(ROOT);
    let Some(grandparent) = chart[parent].parent else {
        return join(&[statements(unit, &chart[id].exit, Stream::Steps), endings::finish(methods)]);
    };
    if chart[parent].is_tracked {
        return endings::end(methods, parent, chart.ending_of(id));
    }
    let (mut code, done) =
        (notes::signal(unit, SignalKind::Done, parent), notes::signal(unit, SignalKind::Done, grandparent));
    if chart[grandparent].kind == Kind::Parallel && !done.is_empty() {
        let is_complete = is_complete(methods, grandparent);
        code.add(quote!(if #is_complete { #done }));
    }
    code
}

fn is_complete(methods: &mut Methods, state: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    if chart[state].kind != Kind::Parallel {
        let mut tests = Vec::new();
        for end in chart.finals_of(state) {
            tests.push(is_active(unit, end));
        }
        return quote!((false #(|| #tests)*));
    }
    let name = named_after(chart, "__is_complete", state);
    methods.define(&name, &|methods| {
        let mut regions = Vec::new();
        for &region in &chart[state].children {
            regions.push(is_complete(methods, region));
        }
        quote!(fn #name(&self) -> ::core::primitive::bool { #(if !#regions { return false; })* true })
    });
    quote!(self.#name())
}
