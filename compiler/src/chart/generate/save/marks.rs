//! The names by which a save knows a machine's marks:
//!
//! ```text
//! MarkPlan { node: 4, names: &["held after => Attack"], bit: 35, owner: Some(4), always_moves_on: false }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{
    Arm, Chart, Ending, Endings, Flow, Life, Mark, MarkKind, ROOT, StateId, Text, Transition, Trigger,
};

use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{int, none, some};
use crate::syntax::saves::{self, combinations};
use crate::syntax::table::Taken;
use crate::syntax::tokens::Append;

pub fn mark_plans(unit: &Unit) -> TokenStream {
    let (chart, save, mut plans) = (unit.chart, saves::support(unit.walkon), TokenStream::new());
    let endings = Endings::of(chart);
    for state in chart.ids() {
        let mut taken = Taken::default();
        for &mark in unit.layout.marks.of(state) {
            let owner = match chart.life_of(mark) {
                Life::Call => continue,
                Life::State(owner) => some(int(owner.0)),
                Life::Machine => none(),
            };
            let mut moves_on = false;
            if let MarkKind::Ended(ending) = mark.kind {
                let (ways, own) = (endings.get(state, ending), &chart[state]);
                // Nothing would lead on from a saved ending that a patch has made impossible.
                let may_run_out = own.flow == Flow::Select && own.reconsiders.is_none();
                if !ways.is_possible && state != ROOT && !may_run_out {
                    continue;
                }
                moves_on = ways.is_possible && !ways.rises && all_on_dones_lead_on(chart, state);
            }
            let mut names = names(chart, mark);
            // Two transitions of one state may look alike.
            names.iter_mut().for_each(|name| *name = taken.take_numbered(name));
            let (node, bit) = (int(state.0), int(unit.layout.marks.bit(mark).unwrap_or_default()));
            plans.add(
                quote!(#save::MarkPlan { node: #node, names: &[#(#names),*], bit: #bit, owner: #owner, always_moves_on: #moves_on },),
            );
        }
    }
    plans
}

fn all_on_dones_lead_on(chart: &Chart, task: StateId) -> bool {
    let may_stay = |each: &Transition| each.is_on_done() && (each.is_weighted() || !each.always_leads_on());
    !chart[task].transitions.iter().any(may_stay)
}

/// What a save calls `mark`, and then the other names that it is found by. The runtime knows the plain words.
fn names(chart: &Chart, mark: Mark) -> Vec<String> {
    let word = match mark.kind {
        MarkKind::Ended(Ending::Success) => "succeeded",
        // With its `retry` gone, a failure counts.
        MarkKind::Ended(Ending::Failure) if chart.retry_of(mark.state).is_none() => {
            return vec!["failed".to_owned(), "waiting".to_owned()];
        }
        MarkKind::Ended(Ending::Failure) => "failed",
        MarkKind::Stopped => "stopped",
        MarkKind::Handled => "handled",
        MarkKind::Waiting => "waiting",
        MarkKind::Retries => "retries",
        MarkKind::Idle => "idle",
        MarkKind::Reconsider | MarkKind::Spent(_) => "reconsider",
        MarkKind::Tried => "tried",
        MarkKind::InLine(id) | MarkKind::Refused(id) | MarkKind::Promised(id) | MarkKind::GivenBack(id) => {
            let Some((_, key)) = chart.key_of(&chart[id]) else { return vec!["in line".to_owned()] };
            let mut names = vec![format!("in line for {}", key.name.plain())];
            key.was.iter().for_each(|former| names.push(format!("in line for {}", former.plain())));
            return names;
        }
        MarkKind::Held(id) => return about(chart, "held", &chart[id], &chart[id].arms),
        MarkKind::Last(id, index) => {
            let mut arms = chart[id].arms.clone();
            arms.retain(|arm| arm.weight.as_ref().is_some_and(|weight| weight.index == index));
            return about(chart, "took", &chart[id], &arms);
        }
    };
    vec![word.to_owned()]
}

fn about(chart: &Chart, word: &str, transition: &Transition, arms: &[Arm]) -> Vec<String> {
    let trigger = match &transition.trigger {
        _ if transition.purpose.word().is_some() => return vec![format!("{word} retry")],
        Trigger::Timer(timer) => if timer.repeats { "every" } else { "after" }.to_owned(),
        Trigger::Event(cases) => {
            let first = cases.first().and_then(Option::as_ref);
            format!("on {}", first.map_or("_", |variant| variant.name.plain()))
        }
        Trigger::Signal(signal) => format!("on {}", signal.kind.word()),
        Trigger::Eventless { .. } | Trigger::None => "when".to_owned(),
    };
    let mut names = target_lists(chart, arms);
    names.iter_mut().for_each(|targets| *targets = format!("{word} {trigger} => {targets}"));
    names
}

/// Where `arms` lead, and then the same under former names.
pub fn target_lists(chart: &Chart, arms: &[Arm]) -> Vec<String> {
    let (mut targets, mut lists) = (Vec::new(), Vec::new());
    for arm in arms {
        targets.extend(arm.verb.map(|verb| vec![verb.word().to_owned()]));
        for target in &arm.targets {
            let former = target
                .history
                .map_or(&chart[target.state].former_labels, |history| &chart[history].former_labels);
            targets.push(spellings(chart.label_of(target), former));
        }
    }
    combinations(&targets).iter().for_each(|names| lists.push(names.join(" ")));
    lists
}

fn spellings(label: &Text, former: &[Text]) -> Vec<String> {
    let mut spellings = vec![label.to_string()];
    former.iter().for_each(|label| spellings.push(label.to_string()));
    spellings
}
