//! The table of names by which a save finds its way into a machine.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::{Generator, int};
use crate::chart::model::{Arm, HistoryId, Inside, Semantics, Signal, SignalKind, StateId, Target, Timer};
use crate::syntax::saves::{self, combinations, names};

impl Generator<'_> {
    /// The constant `__PLAN`.
    pub(super) fn save_plan(&self) -> TokenStream {
        let chart = self.chart;
        let (id, save) = (chart.id_type(), saves::support(self.walkon));
        let former_names = chart.ids().skip(1).flat_map(|state| {
            let (node, former) = (int(state.0), chart[state].former_labels.iter());
            former.map(move |name| quote!((#node, #name)))
        });
        let need_arguments = self.states_needing_arguments().into_iter().map(|state| int(state.0));
        let fields = self.saved_fields().map(|(store, field)| {
            let (owner, names) = (int(chart[store].state.0), names(&field.name, &field.attributes.was));
            quote!(#save::FieldPlan { owner: #owner, names: #names })
        });
        let histories = (0..chart.histories.len()).map(|history| self.history_plan(HistoryId(history)));
        let timers = chart.ids().flat_map(|state| self.slots_of(state));
        let timers = timers.map(|(slot, timer)| self.timer_plan(slot, &timer));
        let done = self.awaited_done().into_iter().map(|state| self.done_plan(state));
        let signals = self.layout.signals.iter().map(|signal| {
            let (word, node) = (signal.kind.word(), int(signal.state.0));
            quote!((#word, #node))
        });
        quote! {
            const __PLAN: &'static #save::ChartPlan = &#save::ChartPlan {
                nodes: #id::__NODES,
                shape: #save::shape_of(#id::__NODES),
                signals: &[#(#signals),*],
                former_names: &[#(#former_names),*],
                need_arguments: &[#(#need_arguments),*],
                fields: &[#(#fields),*],
                histories: &[#(#histories),*],
                timers: &[#(#timers),*],
                done: &[#(#done),*],
            };
        }
    }

    fn history_plan(&self, id: HistoryId) -> TokenStream {
        let (history, save) = (&self.chart[id], saves::support(self.walkon));
        let (label, former, deep) = (&history.label, &history.former_labels, history.deep);
        let names = quote!(&[#label, #(#former),*]);
        let regions = if deep { self.layout.regions_inside(self.chart, history.owner) } else { 0..0 };
        let slot = self.layout.history_slots(id).start;
        let [owner, slot, first, end] = [history.owner.0, slot, regions.start, regions.end].map(int);
        quote!(#save::HistoryPlan { names: #names, owner: #owner, slot: #slot, regions: #first..#end, deep: #deep })
    }

    fn timer_plan(&self, slot: usize, timer: &Timer) -> TokenStream {
        let chart = self.chart;
        let spellings = |target: &Target| -> Vec<String> {
            let (name, was) = match target.history {
                Some(history) => (&chart[history].label, &chart[history].former_labels),
                None => (&chart[target.state].label, &chart[target.state].former_labels),
            };
            [name].into_iter().chain(was).cloned().collect()
        };
        let targets = timer.transition.arms.iter().flat_map(|arm| &arm.targets);
        let targets: Vec<_> = targets.map(spellings).collect();
        let lists = combinations(&targets).into_iter().map(|names| names.join(" "));
        let (transition, delay, save) = (timer.transition, timer.delay, saves::support(self.walkon));
        let leaves = |arm: &Arm| arm.domain.is_some_and(|domain| domain < transition.source);
        let always_leaves = !delay.repeats && transition.is_certain() && transition.arms.iter().all(leaves);
        // A computed delay may be endless, and under STATEMATE a timer can lose to another transition.
        let is_literal =
            |text: &String| text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let always_runs = always_leaves
            && delay.scales.is_empty()
            && delay.call.quotations.iter().all(is_literal)
            && chart.header.semantics == Semantics::Scxml;
        let (node, slot, trigger) = (int(transition.source.0), int(slot), &delay.text);
        quote! {
            #save::TimerPlan {
                node: #node, slot: #slot, trigger: #trigger, targets: &[#(#lists),*],
                always_leaves: #always_leaves, always_runs: #always_runs,
            }
        }
    }

    fn done_plan(&self, state: StateId) -> TokenStream {
        let (chart, signal) = (self.chart, Some(Signal { kind: SignalKind::Done, state }));
        let waiting = || chart.transitions().filter(move |transition| transition.signal() == signal);
        let always_moves_on = waiting().flat_map(|each| &each.arms).all(|arm| !arm.targets.is_empty())
            && waiting().any(|each| each.is_certain() && chart.contains(each.source, state));
        let (node, save) = (int(state.0), saves::support(self.walkon));
        quote!(#save::DonePlan { node: #node, always_moves_on: #always_moves_on })
    }

    /// The states that could not be entered by default, or have their children entered so.
    fn states_needing_arguments(&self) -> BTreeSet<StateId> {
        let chart = self.chart;
        let mut found = BTreeSet::new();
        for state in chart.ids().rev() {
            let is_region_with_arguments = self.layout.is_region(state) && chart.takes_arguments(state);
            if is_region_with_arguments || self.lacks_arguments(chart.inside_by_default(state), &found) {
                found.insert(state);
            }
        }
        found
    }

    fn lacks_arguments(&self, inside: Inside, known: &BTreeSet<StateId>) -> bool {
        let chart = self.chart;
        match inside {
            Inside::History(history) => self.lacks_arguments(chart.inside_without_memory(history), known),
            Inside::Children(children) => children.iter().any(|child| {
                let below = || match child.targets[..] {
                    [] => known.contains(&child.state),
                    _ => self.lacks_arguments(chart.inside(child.state, &child.targets), known),
                };
                chart.takes_arguments(child.state) || below()
            }),
        }
    }
}
