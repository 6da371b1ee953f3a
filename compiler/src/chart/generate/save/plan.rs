//! The table of names by which a save finds its way into a machine:
//!
//! ```text
//! const __PLAN: &ChartPlan = &ChartPlan {
//!     former_names: &[(2, "Closed")],
//!     timers: &[TimerPlan { node: 2, slot: 0, trigger: "after 5s", targets: &["Shut"], .. }],
//!     ..
//! };
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{
    Arm, Chart, Delay, Entry, HistoryId, ROOT, Semantics, Signal, SignalKind, StateId, Text, Timer,
    Transition,
};

use super::data::saved_fields;
use super::parameters::saved_names;
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::int;
use crate::syntax::saves::{self, combinations};
use crate::syntax::tokens::Append;

pub fn plan(unit: &Unit) -> TokenStream {
    let (chart, id, save) = (unit.chart, unit.header.id_type(), saves::support(unit.walkon));
    let [mut signals, mut former_names, mut fields, mut histories, mut timers, mut done]: [TokenStream; 6] =
        Default::default();
    for signal in &unit.lowered.signals {
        let (word, node) = (signal.kind.word(), int(signal.state.0));
        signals.add(quote!((#word, #node),));
    }
    for state in chart.descendants(ROOT) {
        let node = int(state.0);
        chart[state].former_labels.iter().for_each(|name| former_names.add(quote!((#node, #name),)));
    }
    for (store, field) in saved_fields(chart) {
        let (owner, names) = (int(chart[store].state.0), saved_names(chart, store, field));
        fields.add(quote!(#save::FieldPlan { owner: #owner, names: &[#(#names),*] },));
    }
    for history in 0..chart.histories.len() {
        histories.add(history_plan(unit, HistoryId(history)));
    }
    for transition in &unit.lowered.timed {
        timers.add(transition.timer().map(|timer| timer_plan(unit, transition, timer)).unwrap_or_default());
    }
    unit.layout.awaited_done.iter().for_each(|&state| done.add(done_plan(unit, state)));
    let need_arguments = states_needing_arguments(chart);
    quote! {
        const __PLAN: &'static #save::ChartPlan = &#save::ChartPlan {
            nodes: #id::__NODES,
            shape: #save::shape_of(#id::__NODES),
            signals: &[#signals],
            former_names: &[#former_names],
            need_arguments: &[#(#need_arguments),*],
            fields: &[#fields],
            histories: &[#histories],
            timers: &[#timers],
            done: &[#done],
        };
    }
}

fn history_plan(unit: &Unit, id: HistoryId) -> TokenStream {
    let (history, save) = (&unit.chart[id], saves::support(unit.walkon));
    let (label, former, deep) = (&history.label, &history.former_labels, history.deep);
    let regions = if deep { unit.layout.regions_inside(unit.chart, history.owner) } else { 0..0 };
    let (owner, slot) = (int(history.owner.0), int(unit.layout.history_slots(id).start));
    let (first, end) = (int(regions.start), int(regions.end));
    quote!(#save::HistoryPlan { names: &[#label, #(#former),*], owner: #owner, slot: #slot, regions: #first..#end, deep: #deep },)
}

fn timer_plan(unit: &Unit, transition: &Transition, timer: &Timer) -> TokenStream {
    let (chart, save, mut targets, mut lists) =
        (unit.chart, saves::support(unit.walkon), Vec::new(), Vec::new());
    for arm in &transition.arms {
        for target in &arm.targets {
            let former = target
                .history
                .map_or(&chart[target.state].former_labels, |history| &chart[history].former_labels);
            targets.push(spellings(chart.label_of(target), former));
        }
    }
    combinations(&targets).iter().for_each(|names| lists.push(names.join(" ")));
    let leaves = |arm: &Arm| arm.domain.is_some_and(|domain| domain < transition.source);
    let always_leaves = !timer.repeats && transition.is_certain() && transition.arms.iter().all(leaves);
    // A computed delay may be endless, and under STATEMATE a timer can lose to another transition.
    let is_literal = !matches!(timer.delay, Delay::Computed(_)) && timer.scales.is_empty();
    let always_runs = always_leaves && is_literal && chart.semantics == Semantics::Scxml;
    let (node, slot, trigger) =
        (int(transition.source.0), int(unit.layout.timer_slot(transition)), &timer.key);
    quote! {
        #save::TimerPlan {
            node: #node, slot: #slot, trigger: #trigger, targets: &[#(#lists),*],
            always_leaves: #always_leaves, always_runs: #always_runs,
        },
    }
}

fn spellings(label: &Text, former: &[Text]) -> Vec<String> {
    let mut spellings = vec![label.to_string()];
    former.iter().for_each(|label| spellings.push(label.to_string()));
    spellings
}

fn done_plan(unit: &Unit, state: StateId) -> TokenStream {
    let code = unit.lowered.signal_code(Signal { kind: SignalKind::Done, state });
    let waiting = code.map_or(&[][..], |code| &unit.lowered.signal_candidates[code]);
    let always_moves_on = waiting.iter().all(|each| each.arms.iter().all(|arm| !arm.targets.is_empty()))
        && waiting.iter().any(|each| each.is_certain() && unit.chart.contains(each.source, state));
    let (node, save) = (int(state.0), saves::support(unit.walkon));
    quote!(#save::DonePlan { node: #node, always_moves_on: #always_moves_on },)
}

/// The numbers of the states that could not be entered by default, or have their children entered so.
fn states_needing_arguments(chart: &Chart) -> Vec<TokenStream> {
    let (mut is_needy, mut nodes) = (vec![false; chart.states.len()], Vec::new());
    for state in chart.ids().rev() {
        let is_region_with_arguments = chart.is_region(state) && chart.takes_arguments(state);
        if is_region_with_arguments || lacks_arguments(chart, state, &chart.default_entry(state), &is_needy) {
            is_needy[state.0] = true;
            nodes.insert(0, int(state.0));
        }
    }
    nodes
}

/// `is_needy` has the answer for the default entry of each state inside `outer`.
fn lacks_arguments(chart: &Chart, outer: StateId, entry: &Entry, is_needy: &[bool]) -> bool {
    match entry {
        Entry::Default => is_needy[outer.0],
        Entry::History(history) => {
            lacks_arguments(chart, outer, &chart.entry_without_memory(*history), is_needy)
        }
        Entry::Children(arrivals) => arrivals.iter().any(|arrival| {
            chart.takes_arguments(arrival.state)
                || lacks_arguments(chart, arrival.state, &arrival.inside, is_needy)
        }),
    }
}
