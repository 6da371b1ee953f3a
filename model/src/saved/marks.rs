//! The names of a machine's marks in a save.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::names::target_lists;
use crate::{
    Arm, Chart, Ending, Endings, Flow, Layout, Life, Mark, MarkKind, ROOT, StateId, Transition, Trigger,
};

pub struct SavedMark {
    pub state: StateId,
    /// The mark's name, followed by the other names that a load accepts for it.
    pub names: Vec<String>,
    pub bit: usize,
    /// The state that must be active or kept for it to last, if there is one.
    pub owner: Option<usize>,
    /// Whether it is an ending from which an `on done` always leads on.
    pub always_moves_on: bool,
}

/// The marks that a save holds, ordered by state.
pub fn saved_marks(chart: &Chart, layout: &Layout) -> Vec<SavedMark> {
    let (endings, mut saved) = (Endings::of(chart), Vec::new());
    for state in chart.ids() {
        let mut taken = Vec::new();
        for &mark in layout.marks.of(state) {
            let owner = match chart.life_of(mark) {
                Life::Call => continue,
                Life::State(owner) => Some(owner.0),
                Life::Machine => None,
            };
            let mut always_moves_on = false;
            if let MarkKind::Ended(ending) = mark.kind {
                let (ways, own) = (endings.get(state, ending), &chart[state]);
                // Skip an ending that the chart can no longer reach: if an old save restored it, nothing would handle
                // it.
                let may_run_out = own.flow == Flow::Select && own.reconsiders.is_none();
                if !ways.is_possible && state != ROOT && !may_run_out {
                    continue;
                }
                always_moves_on = ways.is_possible && !ways.rises && all_on_dones_lead_on(chart, state);
            }
            let mut names = names(chart, mark);
            for name in &mut names {
                // Two transitions of one state may look alike.
                let (plain, mut count) = (name.clone(), 1);
                while taken.contains(name) {
                    count += 1;
                    *name = format!("{plain}_{count}");
                }
                taken.push(name.clone());
            }
            let bit = layout.marks.bit(mark).unwrap_or_default();
            saved.push(SavedMark { state, names, bit, owner, always_moves_on });
        }
    }
    saved
}

fn all_on_dones_lead_on(chart: &Chart, task: StateId) -> bool {
    let may_stay = |each: &Transition| each.is_on_done() && (each.is_weighted() || !each.always_leads_on());
    !chart[task].transitions.iter().any(may_stay)
}

/// The name of `mark` in a save, followed by the other names that a load accepts. The runtime knows the plain words.
fn names(chart: &Chart, mark: Mark) -> Vec<String> {
    let word = match mark.kind {
        MarkKind::Ended(Ending::Success) => "succeeded",
        // If the `retry` has been removed since the save, a task that was waiting to retry loads as failed.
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
