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
    Arm, Chart, Delay, Entry, HistoryId, Purpose, ROOT, Semantics, Signal, SignalKind, StateId, Timer,
    Transition, Verb,
};

use super::data::saved_fields;
use super::marks::{mark_plans, target_lists};
use super::parameters::saved_names;
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{int, option};
use crate::syntax::saves;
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
    let (need_arguments, marks, mut failures) =
        (states_needing_arguments(chart), mark_plans(unit), Vec::new());
    for state in chart.ids() {
        if chart[state].is_failure {
            failures.push(int(state.0));
        }
    }
    let mut stopwatches = Vec::new();
    unit.layout.stopwatches.iter().for_each(|state| stopwatches.push(int(state.0)));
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
            stopwatches: &[#(#stopwatches),*],
            done: &[#done],
            marks: &[#marks],
            failures: &[#(#failures),*],
        };
    }
}

fn history_plan(unit: &Unit, id: HistoryId) -> TokenStream {
    let (history, save) = (&unit.chart[id], saves::support(unit.walkon));
    let (label, former, deep, resumes) =
        (&history.label, &history.former_labels, history.deep, history.resumes);
    let regions = if deep { unit.layout.regions_inside(unit.chart, history.owner) } else { 0..0 };
    let (owner, slot) = (int(history.owner.0), int(unit.layout.history_slots(id).start));
    let (first, end) = (int(regions.start), int(regions.end));
    quote!(#save::HistoryPlan { names: &[#label, #(#former),*], owner: #owner, slot: #slot, regions: #first..#end, deep: #deep, resumes: #resumes },)
}

fn timer_plan(unit: &Unit, transition: &Transition, timer: &Timer) -> TokenStream {
    let (chart, save, lists) =
        (unit.chart, saves::support(unit.walkon), target_lists(unit.chart, &transition.arms));
    let leaves = |arm: &Arm| arm.domain.is_some_and(|domain| domain < transition.source);
    let moves_on = |arm: &Arm| leaves(arm) || matches!(arm.verb, Some(Verb::End { .. }));
    let is_sure = transition.is_certain() || (transition.waits && transition.is_sure_way_on());
    let always_leaves = !timer.repeats && is_sure && transition.arms.iter().all(moves_on);
    // A computed delay may be endless, and under STATEMATE a timer can lose to another transition.
    let is_literal = !matches!(timer.delay, Delay::Computed(_)) && timer.scales.is_empty();
    let kept_slot = unit.layout.kept_slot(transition);
    let can_be_spent =
        transition.waits || kept_slot.is_some() || transition.arms.iter().any(|arm| arm.verb.is_some());
    let always_runs = always_leaves && is_literal && !can_be_spent && chart.semantics == Semantics::Scxml;
    let start = match transition.purpose {
        Purpose::Cooldown { .. } => quote!(Exit),
        Purpose::Retry => quote!(Failure),
        _ => quote!(Entry),
    };
    let (node, slot, trigger) =
        (int(transition.source.0), int(unit.layout.timer_slot(transition)), &timer.key);
    let kept_slot = option(kept_slot.map(int));
    quote! {
        #save::TimerPlan {
            node: #node, slot: #slot, kept_slot: #kept_slot, start: #save::TimerStart::#start, trigger: #trigger,
            targets: &[#(#lists),*], always_leaves: #always_leaves, always_runs: #always_runs,
        },
    }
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
        Entry::Choice => chart.steps_of(outer).iter().any(|child| is_needy[child.0]),
        Entry::End(_) => false,
        Entry::Children(arrivals) => arrivals.iter().any(|arrival| {
            chart.takes_arguments(arrival.state)
                || lacks_arguments(chart, arrival.state, &arrival.inside, is_needy)
        }),
    }
}
