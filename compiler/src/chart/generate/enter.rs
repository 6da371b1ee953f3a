//! Entry sequences, outermost state first: towards targets, by default, and through history.

use std::ops::Range;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::fused::MAX_COPIES;
use super::layout::Stream;
use super::{Generator, int, switch};
use crate::chart::model::{Heading, Inside};
use crate::chart::model::{HistoryId, Kind, ROOT, SignalKind, StateId, Target};

/// More untargeted regions in a row than this are entered by a shared method, so that the code for
/// the transitions into a wide parallel state does not grow with its width.
const MAX_INLINE_REGIONS: usize = 3;

impl Generator<'_> {
    /// Enters the chart itself and its initial states.
    pub(super) fn enter_chart(&self) -> TokenStream {
        let (mut enter, end_step) = (self.enter_by_default(ROOT), self.end_step());
        if self.layout.can_have_gaps {
            let (position, fill_gaps) = (self.position(ROOT), self.fill_gaps());
            enter = quote!(if #position == 0 { #enter } else { #fill_gaps });
        }
        quote!(#enter #end_step)
    }

    pub(super) fn enter(&self, inside: Inside) -> TokenStream {
        let children = match inside {
            Inside::History(history) => return self.restore(history),
            Inside::Children(children) => children,
        };
        let is_default = |child: &Heading| child.named_by.is_none() && child.targets.is_empty();
        let mut code = TokenStream::new();
        for run in children.chunk_by(|a, b| is_default(a) && is_default(b)) {
            let parent = self.chart[run[0].state].parent.unwrap_or(ROOT);
            if run.len() > MAX_INLINE_REGIONS && run.len() < children.len() {
                let first = children.partition_point(|child| child.state < run[0].state);
                code.extend(self.enter_regions(parent, first..first + run.len()));
            } else {
                code.extend(run.iter().map(|child| self.enter_child(child)));
            }
        }
        code
    }

    /// In a large chart, enters a far target by one call, so that code does not grow with depth.
    pub(super) fn enter_by_shared_path(&self, domain: StateId, targets: &[&Target]) -> Option<TokenStream> {
        let (chart, &[target]) = (self.chart, targets) else { return None };
        let path: Vec<_> = chart.lineage(target.state).take_while(|&state| state != domain).collect();
        let is_plain = |&state: &StateId| !self.layout.is_region(state) && !chart.takes_arguments(state);
        if chart.states.len() <= MAX_COPIES || path.len() <= 2 || !path.iter().all(is_plain) {
            return None;
        }
        let domain = int(domain.0);
        let inside =
            target.history.map_or_else(|| self.enter_inside(target.state), |history| self.restore(history));
        Some(TokenStream::from_iter([self.reach(target.state, quote!(#domain)), inside]))
    }

    /// Enters the states from just inside the node `domain` down to `state`, all in one region.
    fn reach(&self, state: StateId, domain: TokenStream) -> TokenStream {
        let name = self.chart.named_after("__reach", state);
        self.sequence_with(name, quote!(domain: ::core::primitive::u16), domain, || {
            let parent = self.chart[state].parent.filter(|&parent| !self.layout.is_region(parent));
            let above = parent.map(|parent| {
                let (node, reach) = (int(parent.0), self.reach(parent, quote!(domain)));
                quote!(if domain != #node { #reach })
            });
            above.into_iter().chain([self.arrive(state, None)]).collect()
        })
    }

    fn enter_child(&self, child: &Heading) -> TokenStream {
        let has_arguments = child.named_by.is_some_and(|target| target.arguments.is_some());
        let mut code = self.arrive(child.state, has_arguments.then(|| self.arguments_local(child.state)));
        code.extend(match child.targets[..] {
            [] => self.enter_inside(child.state),
            _ => self.enter(self.chart.inside(child.state, &child.targets)),
        });
        code
    }

    /// Holds the arguments for `state` from a transition's action until the entry.
    pub(super) fn arguments_local(&self, state: StateId) -> Ident {
        self.chart.named_after("arguments_of", state)
    }

    pub(super) fn enter_by_default(&self, state: StateId) -> TokenStream {
        TokenStream::from_iter([self.arrive(state, None), self.enter_inside(state)])
    }

    /// Enters the initial descendants of `state`.
    pub(super) fn enter_inside(&self, state: StateId) -> TokenStream {
        if self.chart[state].children.is_empty() {
            return quote!();
        }
        let name = self.chart.named_after("__enter_inside", state);
        self.sequence(name, || {
            let action = self.statements(&self.chart[state].initial_action, Stream::Steps);
            TokenStream::from_iter([action, self.enter(self.chart.inside_by_default(state))])
        })
    }

    fn enter_regions(&self, parallel: StateId, regions: Range<usize>) -> TokenStream {
        let (first, end) = (int(regions.start), int(regions.end));
        let name = self.chart.named_after("__enter_regions_of", parallel);
        let parameter = quote!(regions: ::core::ops::Range<::core::primitive::usize>);
        self.sequence_with(name, parameter, quote!(#first..#end), || {
            let each = self.chart[parallel].children.iter().enumerate().map(|(index, &region)| {
                let (index, enter) = (int(index), self.enter_by_default(region));
                quote!(if regions.contains(&#index) { #enter })
            });
            each.collect()
        })
    }

    /// What entering `state` does, before its descendants are entered.
    fn arrive(&self, id: StateId, arguments: Option<Ident>) -> TokenStream {
        let state = &self.chart[id];
        let mut code = TokenStream::new();
        if self.layout.tracks_every_move || !state.is_compound() {
            code.extend(self.move_to(id));
        }
        code.extend([
            self.note_entry(id),
            self.make_data(id, arguments.as_ref()),
            self.statements(&state.entry, Stream::Steps),
            self.start_timers(id),
        ]);
        code.extend(self.signal(SignalKind::Entered, id));
        if state.kind == Kind::Final {
            code.extend(self.complete(id));
        }
        code
    }

    /// What follows from reaching the final state `id`.
    fn complete(&self, id: StateId) -> TokenStream {
        let chart = self.chart;
        let parent = chart[id].parent.unwrap_or(ROOT);
        if parent == ROOT {
            let exits = self.statements(chart[id].exit.iter().chain(&chart[ROOT].exit), Stream::Steps);
            let (private, backlogs) =
                (&self.private, self.backlogs().into_iter().map(|backlog| backlog.name));
            let stop_timers = self.stop_timers(ROOT);
            return quote!(#exits #stop_timers #(self.#backlogs = #private::Backlog::EMPTY;)*);
        }
        let done = |state| self.signal(SignalKind::Done, state);
        let mut code = done(parent).unwrap_or_default();
        let parallel = chart[parent].parent.filter(|&state| chart[state].kind == Kind::Parallel);
        if let Some((parallel, done)) = parallel.and_then(|parallel| Some((parallel, done(parallel)?))) {
            let is_complete = self.is_complete(parallel);
            code.extend(quote!(if #is_complete { #done }));
        }
        code
    }

    fn is_complete(&self, state: StateId) -> TokenStream {
        let children = self.chart[state].children.iter().copied();
        if self.chart[state].kind != Kind::Parallel {
            let finals = children.filter(|&child| self.chart[child].kind == Kind::Final);
            let tests = finals.map(|child| self.is_active(child));
            return quote!((false #(|| #tests)*));
        }
        let name = self.chart.named_after("__is_complete", state);
        self.define(&name, || {
            let regions = children.map(|region| self.is_complete(region));
            Some(quote!(fn #name(&self) -> ::core::primitive::bool { #(if !#regions { return false; })* true }))
        });
        quote!(self.#name())
    }

    /// Enters what the history recorded or, if it has not yet, its default.
    fn restore(&self, id: HistoryId) -> TokenStream {
        let (chart, history) = (self.chart, &self.chart[id]);
        self.sequence(format_ident!("__restore_{}", history.name, span = Span::call_site()), || {
            let slot = int(self.layout.history_slots(id).start);
            let children = chart[history.owner].children.iter().copied();
            let remembered = if history.deep {
                self.restore_deep(id)
            } else if chart[history.owner].kind == Kind::Parallel {
                children.map(|region| self.enter_by_default(region)).collect()
            } else {
                let arms = children.map(|child| (self.span_of(child), self.enter_by_default(child)));
                switch(quote!(self.history[#slot]), arms)
            };
            let default = self.enter(chart.inside_without_memory(id));
            let action = self.statements(&history.default_action, Stream::Steps);
            quote!(if self.history[#slot] == 0 { #action #default } else { #remembered })
        })
    }

    fn restore_deep(&self, id: HistoryId) -> TokenStream {
        let (layout, owner) = (&self.layout, self.chart[id].owner);
        let (slots, nested) = (layout.history_slots(id), layout.regions_inside(self.chart, owner));
        let [count, region, slot] = [layout.regions.len(), layout.spot(owner).region, slots.start].map(int);
        let mut code = quote!(let recorded = &mut [0; #count]; recorded[#region] = self.history[#slot];);
        if !nested.is_empty() {
            let [first, end, from, to] = [nested.start, nested.end, slots.start + 1, slots.end].map(int);
            code.extend(quote!(recorded[#first..#end].copy_from_slice(&self.history[#from..#to]);));
        }
        code.extend(self.enter_recorded(owner));
        code
    }

    /// Enters the descendants of `state` that the positions in `recorded` name.
    fn enter_recorded(&self, state: StateId) -> TokenStream {
        let (ty, count) = (self.layout.position_type(), int(self.layout.regions.len()));
        let name = self.chart.named_after("__enter_recorded", state);
        self.sequence_with(name, quote!(recorded: &[#ty; #count]), quote!(recorded), || {
            let enter =
                |child| TokenStream::from_iter([self.arrive(child, None), self.enter_recorded(child)]);
            let children = self.chart[state].children.iter().copied();
            if self.chart[state].kind == Kind::Parallel {
                return children.map(enter).collect();
            }
            let region = int(self.layout.spot(state).region);
            let arms = children.map(|child| (self.span_of(child), enter(child)));
            // A loaded history knows nothing of states that are newer than its save.
            let default = self.layout.can_have_gaps.then(|| self.enter_inside(state));
            let own = int(self.layout.spot(state).first);
            switch(quote!(recorded[#region]), arms.chain(default.map(|default| (quote!(0..=#own), default))))
        })
    }
}
