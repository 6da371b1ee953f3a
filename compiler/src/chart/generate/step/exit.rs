//! Exit sequences, innermost state first, and the history that they record:
//!
//! ```text
//! self.history[0] = self.positions[0];
//! self.__exit_inside_Alive(context, effects);
//! effects.exited(GuardStateId::Alive);
//! <Guard>::__exit_Alive_0b7e11c4(context);
//! self.timers.stop(0);
//! ```

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use walkon_model::{Exit, HistoryId, Kind, SignalKind, StateId, Stream};

use super::{claims, notes, stores, timers};
use crate::chart::generate::calls::statements;
use crate::chart::generate::methods::{MAX_COPIES, Methods};
use crate::chart::generate::positions::{is_childless, move_to, position, span_of};
use crate::chart::generate::unit::Unit;
use crate::chart::names::named_after;
use crate::syntax::emit::{Arms, int};
use crate::syntax::tokens::{Append, join};

/// Carries out `exit`, knowing that `known` is active and is the domain or lies inside it.
pub fn exit(methods: &mut Methods, exit: Exit, known: StateId) -> TokenStream {
    match exit {
        Exit::Nothing => quote!(),
        Exit::Inside(domain) if methods.unit.chart[domain].kind == Kind::Parallel => {
            exit_inside(methods, domain)
        }
        Exit::Inside(domain) => exit_domain(methods, domain, known),
        // A `requires` may refuse the re-entry, so the position moves to the parent first.
        Exit::Whole(state) if methods.unit.layout.uses_tasks && !methods.unit.chart.is_region(state) => {
            let parent = methods.unit.chart[state].parent.unwrap_or(state);
            join(&[exit_whole(methods, state), retreat_to(methods.unit, parent)])
        }
        Exit::Whole(state) => exit_whole(methods, state),
    }
}

fn exit_domain(methods: &mut Methods, domain: StateId, known: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    // The states that are known to be exited, innermost first.
    let mut path = Vec::new();
    for state in chart.lineage(known) {
        if state == domain {
            break;
        }
        // Regions are left in their own order, whichever of them the transition started in.
        if chart[state].kind == Kind::Parallel {
            path.clear();
        }
        path.push(state);
    }
    // A large chart shares its exit sequences, so that its code does not grow with its depth.
    let path =
        if chart.states.len() > MAX_COPIES && path.len() > 2 { &path[path.len() - 1..] } else { &path };
    let mut code = TokenStream::new();
    for &state in path {
        code.add(record_histories(methods, state, path[0]));
    }
    code.add(exit_inside(methods, *path.first().unwrap_or(&domain)));
    for &state in path {
        code.add(leave(unit, state));
        code.add(retreat_to(unit, chart[state].parent.unwrap_or(domain)));
    }
    code
}

/// Exits `state` with whatever is active inside it.
fn exit_whole(methods: &mut Methods, state: StateId) -> TokenStream {
    join(&[record_histories(methods, state, state), exit_inside(methods, state), leave(methods.unit, state)])
}

/// Exits the active descendants of `state`, whichever they are.
fn exit_inside(methods: &mut Methods, id: StateId) -> TokenStream {
    let (unit, state) = (methods.unit, &methods.unit.chart[id]);
    if state.children.is_empty() {
        return quote!();
    }
    methods.sequence(named_after(unit.chart, "__exit_inside", id), &|methods| {
        if state.kind == Kind::Parallel {
            let mut code = TokenStream::new();
            for &region in state.children.iter().rev() {
                code.add(exit_whole(methods, region));
            }
            let is_childless = is_childless(unit, id);
            return if state.can_stop { quote!(if !#is_childless { #code }) } else { code };
        }
        let mut arms = Arms::default();
        for &child in &state.children {
            arms.add(span_of(unit, child), exit_whole(methods, child));
        }
        join(&[arms.over(position(unit, id)), retreat_to(unit, id)])
    })
}

/// What exiting `state` does, once its descendants have been exited.
fn leave(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = join(&[
        notes::exited(unit, state),
        statements(unit, &unit.chart[state].exit, Stream::Steps),
        claims::at_exit(unit, state),
        timers::at_exit(unit, state),
        stores::drop_at_exit(unit, state),
        notes::signal(unit, SignalKind::Exited, state),
    ]);
    if unit.chart[state].defers() {
        let node = int(state.0);
        code.add(quote!(self.deferred.release(#node);));
    }
    if unit.chart.is_region(state) {
        let position = position(unit, state);
        code.add(quote!(#position = 0;));
    }
    code
}

/// Moves the position to `state` after its child has been exited, if anything reads positions mid-transition.
fn retreat_to(unit: &Unit, state: StateId) -> TokenStream {
    if unit.layout.tracks_every_move { move_to(unit, state) } else { quote!() }
}

/// Fills the histories of `state`, knowing that `known` is active at or inside it.
fn record_histories(methods: &mut Methods, state: StateId, known: StateId) -> TokenStream {
    let mut code = TokenStream::new();
    for &history in &methods.unit.chart[state].histories {
        let (unit, record) = (methods.unit, record(methods, history, known));
        let has_child = unit.chart.child_towards(state, known).is_some();
        code.add(if !unit.layout.uses_tasks || unit.chart[history].resumes || has_child {
            record
        } else {
            let (slots, is_childless) = (unit.layout.history_slots(history), is_childless(unit, state));
            let (first, end) = (int(slots.start), int(slots.end));
            quote!(if #is_childless { self.history[#first..#end].fill(0); } else { #record })
        });
    }
    code
}

fn record(methods: &mut Methods, id: HistoryId, known: StateId) -> TokenStream {
    let (unit, chart) = (methods.unit, methods.unit.chart);
    let (owner, slots) = (chart[id].owner, unit.layout.history_slots(id));
    let (position, slot) = (position(unit, owner), int(slots.start));
    if chart[id].deep || chart[owner].kind == Kind::Parallel {
        let mut code = quote!(self.history[#slot] = #position;);
        if slots.len() > 1 {
            let regions = unit.layout.regions_inside(chart, owner);
            let (from, to, first, end) =
                (int(slots.start + 1), int(slots.end), int(regions.start), int(regions.end));
            code.add(quote!(self.history[#from..#to].copy_from_slice(&self.positions[#first..#end]);));
        }
        return code;
    }
    let remember = |child| {
        let child = int(unit.layout.spot(child).first);
        quote!(self.history[#slot] = #child;)
    };
    if let Some(child) = chart.child_towards(owner, known) {
        return remember(child);
    }
    methods.sequence(format_ident!("__record_{}", chart[id].name.plain(), span = Span::call_site()), &|_| {
        let mut arms = Arms::default();
        for &child in &chart[owner].children {
            arms.add(span_of(unit, child), remember(child));
        }
        arms.over(position.clone())
    })
}
