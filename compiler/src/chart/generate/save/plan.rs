//! The table that maps the names in a save to a machine's states, timers and marks:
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
use walkon_model::saved::{
    SavedMark, always_leaves, always_runs, done_always_moves_on, saved_fields, saved_marks, saved_names,
    states_needing_arguments, target_lists,
};
use walkon_model::{HistoryId, Purpose, ROOT, StateId, Timer, Transition};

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
    let (marks, mut need_arguments, mut failures) = (mark_plans(unit), Vec::new(), Vec::new());
    states_needing_arguments(chart).iter().for_each(|&node| need_arguments.push(int(node)));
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
    let (Unit { chart, layout, .. }, save) = (unit, saves::support(unit.walkon));
    let start = match transition.purpose {
        Purpose::Cooldown { .. } => quote!(Exit),
        Purpose::Retry => quote!(Failure),
        _ => quote!(Entry),
    };
    let (node, slot, trigger) = (int(transition.source.0), int(layout.timer_slot(transition)), &timer.key);
    let (kept_slot, lists) =
        (option(layout.kept_slot(transition).map(int)), target_lists(chart, &transition.arms));
    let (always_leaves, always_runs) = (always_leaves(transition), always_runs(chart, layout, transition));
    quote! {
        #save::TimerPlan {
            node: #node, slot: #slot, kept_slot: #kept_slot, start: #save::TimerStart::#start, trigger: #trigger,
            targets: &[#(#lists),*], always_leaves: #always_leaves, always_runs: #always_runs,
        },
    }
}

fn done_plan(unit: &Unit, state: StateId) -> TokenStream {
    let (node, save, always_moves_on) =
        (int(state.0), saves::support(unit.walkon), done_always_moves_on(unit.chart, state));
    quote!(#save::DonePlan { node: #node, always_moves_on: #always_moves_on },)
}

fn mark_plans(unit: &Unit) -> TokenStream {
    let (save, mut plans) = (saves::support(unit.walkon), TokenStream::new());
    for SavedMark { state, names, bit, owner, always_moves_on } in saved_marks(unit.chart, &unit.layout) {
        let (node, bit, owner) = (int(state.0), int(bit), option(owner.map(int)));
        plans.add(quote! {
            #save::MarkPlan { node: #node, names: &[#(#names),*], bit: #bit, owner: #owner, always_moves_on: #always_moves_on },
        });
    }
    plans
}
