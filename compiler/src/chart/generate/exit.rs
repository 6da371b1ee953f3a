//! Exit sequences, innermost state first, and the history that they record.

use proc_macro2::TokenStream;
use quote::quote;

use super::fused::MAX_COPIES;
use super::layout::Stream;
use super::{Generator, int, switch};
use crate::chart::model::{HistoryId, Kind, SignalKind, StateId};

impl Generator<'_> {
    /// Exits every active state inside `domain`, knowing that `known` is one of them or `domain`.
    pub(super) fn exit_domain(&self, domain: StateId, known: StateId) -> TokenStream {
        let chart = self.chart;
        let mut path: Vec<_> = chart.lineage(known).take_while(|&state| state != domain).collect();
        // Regions are left in their own order, whichever of them the transition started in.
        if let Some(parallel) = path.iter().rposition(|&state| chart[state].kind == Kind::Parallel) {
            path.drain(..parallel);
        }
        // A large chart shares its exit sequences, so that its code does not grow with its depth.
        if chart.states.len() > MAX_COPIES && path.len() > 2 {
            path.drain(..path.len() - 1);
        }
        let mut code = TokenStream::new();
        for &state in &path {
            code.extend(self.record_histories(state, path[0]));
        }
        code.extend(self.exit_inside(path.first().copied().unwrap_or(domain)));
        for &state in &path {
            code.extend(self.leave(state));
            code.extend(chart[state].parent.map(|parent| self.retreat_to(parent)));
        }
        code
    }

    /// Exits `state` with whatever is active inside it.
    pub(super) fn exit(&self, state: StateId) -> TokenStream {
        TokenStream::from_iter([
            self.record_histories(state, state),
            self.exit_inside(state),
            self.leave(state),
        ])
    }

    /// Exits the active descendants of `state`, whichever they are.
    fn exit_inside(&self, state: StateId) -> TokenStream {
        let children = &self.chart[state].children;
        if children.is_empty() {
            return quote!();
        }
        self.sequence(self.chart.named_after("__exit_inside", state), || {
            let exit = |child| self.exit(child);
            if self.chart[state].kind == Kind::Parallel {
                return children.iter().rev().copied().map(exit).collect();
            }
            let arms = children.iter().map(|&child| (self.span_of(child), exit(child)));
            TokenStream::from_iter([switch(self.position(state), arms), self.retreat_to(state)])
        })
    }

    /// What exiting `state` does, once its descendants have been exited.
    fn leave(&self, state: StateId) -> TokenStream {
        let mut code = self.note_exit(state);
        code.extend([
            self.statements(&self.chart[state].exit, Stream::Steps),
            self.stop_timers(state),
            self.drop_data(state),
        ]);
        code.extend(self.signal(SignalKind::Exited, state));
        if self.chart[state].defers() {
            let node = int(state.0);
            code.extend(quote!(self.deferred.release(#node);));
        }
        if self.layout.is_region(state) {
            let position = self.position(state);
            code.extend(quote!(#position = 0;));
        }
        code
    }

    /// Notes that the child of `state` has been exited, if anything could tell.
    fn retreat_to(&self, state: StateId) -> TokenStream {
        if self.layout.tracks_every_move { self.move_to(state) } else { quote!() }
    }

    /// Fills the histories of `state`, knowing that `known` is active at or inside it.
    fn record_histories(&self, state: StateId, known: StateId) -> TokenStream {
        let histories = self.chart[state].histories.iter();
        histories.map(|&history| self.record(history, known)).collect()
    }

    fn record(&self, id: HistoryId, known: StateId) -> TokenStream {
        let (chart, owner) = (self.chart, self.chart[id].owner);
        let (position, slots) = (self.position(owner), self.layout.history_slots(id));
        let slot = int(slots.start);
        if chart[id].deep || chart[owner].kind == Kind::Parallel {
            let mut code = quote!(self.history[#slot] = #position;);
            if slots.len() > 1 {
                let regions = self.layout.regions_inside(chart, owner);
                let [from, to, first, end] =
                    [slots.start + 1, slots.end, regions.start, regions.end].map(int);
                code.extend(quote!(self.history[#from..#to].copy_from_slice(&self.positions[#first..#end]);));
            }
            return code;
        }
        let remember = |child| {
            let child = int(self.layout.spot(child).first);
            quote!(self.history[#slot] = #child;)
        };
        match chart.child_towards(owner, known) {
            Some(child) => remember(child),
            None => self.sequence(
                quote::format_ident!("__record_{}", chart[id].name, span = proc_macro2::Span::call_site()),
                || {
                    let children = chart[owner].children.iter();
                    switch(position, children.map(|&child| (self.span_of(child), remember(child))))
                },
            ),
        }
    }
}
