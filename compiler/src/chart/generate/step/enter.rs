//! Entry sequences, outermost state first: towards targets, by default, and through history.
//!
//! ```text
//! self.positions[0] = 3;
//! effects.entered(GuardStateId::Alive);
//! <Guard>::__entry_Alive_7c40d2b9(context);
//! self.timers.start(0, Duration::new(5, 0));
//! self.__enter_inside_Alive(context, effects);
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use walkon_model::{Arrival, Entry, Exit, HistoryId, Kind, ROOT, Route, SignalKind, StateId, Stream};

use super::{notes, stores, timers};
use crate::chart::generate::calls::statements;
use crate::chart::generate::fields::clear_backlogs;
use crate::chart::generate::methods::{MAX_COPIES, Methods};
use crate::chart::generate::positions::{is_active, move_to, position_type, span_of};
use crate::chart::generate::unit::Unit;
use crate::chart::names::named_after;
use crate::syntax::emit::{Arms, int};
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

/// Enters what `entry` says, inside `outer`.
fn follow(methods: &mut Methods, outer: StateId, entry: &Entry) -> TokenStream {
    let arrivals = match entry {
        Entry::Default => return inside_by_default(methods, outer),
        Entry::History(history) => return restore(methods, *history),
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
        let has_arguments = arrival.named_by.is_some_and(|target| target.arguments.is_some());
        let arguments = has_arguments.then(|| arguments_local(methods.unit, arrival.state));
        code.add(arrive(methods, arrival.state, arguments));
        code.add(follow(methods, arrival.state, &arrival.inside));
        next += 1;
    }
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
    let is_end = |state: StateId| state == domain || chart.is_region(state) || chart.takes_arguments(state);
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
    code.add(notes::entered(unit, id));
    for &store in unit.chart.stores_of(id) {
        code.add(stores::make(unit, store, arguments.as_ref()));
    }
    code.add(statements(unit, &state.entry, Stream::Steps));
    for transition in &state.transitions {
        code.add(timers::start(unit, transition));
    }
    code.add(notes::signal(unit, SignalKind::Entered, id));
    if state.kind == Kind::Final {
        code.add(complete(methods, id));
    }
    code
}

/// What follows from reaching the final state `id`.
fn complete(methods: &mut Methods, id: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    let parent = chart[id].parent.unwrap_or(ROOT);
    let Some(grandparent) = chart[parent].parent else {
        let exits = |state: StateId| statements(unit, &chart[state].exit, Stream::Steps);
        return join(&[exits(id), exits(ROOT), timers::stop_all(unit, ROOT), clear_backlogs(unit)]);
    };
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

/// Enters what the history recorded or, if it has not yet, its default.
fn restore(methods: &mut Methods, id: HistoryId) -> TokenStream {
    let (unit, history) = (methods.unit, &methods.unit.chart[id]);
    methods.sequence(
        format_ident!("__restore_{}", history.name.plain(), span = Span::call_site()),
        &|methods| {
            let slot = int(unit.layout.history_slots(id).start);
            let remembered = if history.deep {
                restore_deep(methods, id)
            } else {
                each_child(methods, history.owner, by_default, quote!(self.history[#slot]), quote!())
            };
            let default = follow(methods, history.owner, &unit.chart.entry_without_memory(id));
            let action = statements(unit, history.default_action.as_slice(), Stream::Steps);
            quote!(if self.history[#slot] == 0 { #action #default } else { #remembered })
        },
    )
}

fn restore_deep(methods: &mut Methods, id: HistoryId) -> TokenStream {
    let Unit { chart, layout, .. } = methods.unit;
    let owner = chart[id].owner;
    let (slots, nested) = (layout.history_slots(id), layout.regions_inside(chart, owner));
    let (count, region, slot) = (int(layout.regions.len()), int(layout.spot(owner).region), int(slots.start));
    let mut code = quote!(let recorded = &mut [0; #count]; recorded[#region] = self.history[#slot];);
    if !nested.is_empty() {
        let (first, end, from, to) =
            (int(nested.start), int(nested.end), int(slots.start + 1), int(slots.end));
        code.add(quote!(recorded[#first..#end].copy_from_slice(&self.history[#from..#to]);));
    }
    code.add(recorded(methods, owner));
    code
}

/// Enters the descendants of `state` that the positions in the local `recorded` name.
fn recorded(methods: &mut Methods, state: StateId) -> TokenStream {
    let unit = methods.unit;
    let (ty, count) = (position_type(unit), int(unit.layout.regions.len()));
    let name = named_after(unit.chart, "__enter_recorded", state);
    methods.sequence_with(name, quote!(recorded: &[#ty; #count]), quote!(recorded), &|methods| {
        let region = int(unit.layout.spot(state).region);
        // A loaded history knows nothing of states that are newer than its save.
        let has_default = unit.layout.can_have_gaps && unit.chart[state].is_compound();
        let default = if has_default { inside_by_default(methods, state) } else { quote!() };
        let enter =
            |methods: &mut Methods, child| join(&[arrive(methods, child, None), recorded(methods, child)]);
        each_child(methods, state, enter, quote!(recorded[#region]), default)
    })
}

/// Runs `enter` for each region of `state`, or for the child at `position`, or else runs `default`.
fn each_child(
    methods: &mut Methods,
    state: StateId,
    enter: fn(&mut Methods, StateId) -> TokenStream,
    position: TokenStream,
    default: TokenStream,
) -> TokenStream {
    let (unit, mut regions, mut arms) = (methods.unit, TokenStream::new(), Arms::default());
    for &child in &unit.chart[state].children {
        match unit.chart[state].kind {
            Kind::Parallel => regions.add(enter(methods, child)),
            _ => arms.add(span_of(unit, child), enter(methods, child)),
        }
    }
    let own = int(unit.layout.spot(state).first);
    arms.add(quote!(0..=#own), default);
    join(&[regions, arms.over(position)])
}
