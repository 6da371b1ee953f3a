//! Matches each saved timer to a timer of the current chart.
//!
//! Timers have no names, so a save describes each by its state, its trigger and its targets. A
//! patch may change either of the last two, and the timer still keeps its time.

use core::cmp::Reverse;

use super::ChartPlan;
use crate::Nanos;
use crate::save::wire::Name;

/// One timer.
pub struct TimerPlan {
    /// The node of its state.
    pub node: usize,
    /// Where the machine keeps its time.
    pub slot: usize,
    /// Where the machine keeps its time while a `resume` keeps the state.
    pub kept_slot: Option<usize>,
    /// When it is started.
    pub start: TimerStart,
    /// Such as `after 5s..9s`.
    pub trigger: &'static str,
    /// The names of its targets, and then the same with their former names.
    pub targets: &'static [&'static str],
    /// Whether its state is always left when it fires.
    pub always_leaves: bool,
    /// Whether, in addition, a save of the current chart always has it running while its state is active.
    pub always_runs: bool,
}

/// What starts a timer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimerStart {
    /// The entry of its state.
    Entry,
    /// A failure: this is the timer of a `retry`.
    Failure,
    /// The exit of its state: this is a cooldown, which runs whichever states are active.
    Exit,
}

/// What a save's marks say about an `after` that has fired, when the current chart has no such mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    None,
    /// An `after` of the same state was held back, but its targets differ from this timer's.
    HeldIfRedirected,
    /// This timer's transition was held back.
    Held,
}

/// State, trigger, targets, and the nanoseconds left unless it has fired.
pub type SavedTimer = (Name, Name, Name, Option<u64>);

/// A saved timer, described by the trigger and target texts that it shares with the current chart's timers.
#[derive(Clone, Copy)]
pub struct Claim {
    /// Such as `after` or `cooldown`.
    keyword: &'static str,
    trigger: Option<&'static str>,
    targets: Option<&'static str>,
    /// Its place in the save, from 1.
    pub order: usize,
    left: Nanos,
}

impl Claim {
    fn has_targets_of(&self, timer: &TimerPlan) -> bool {
        self.targets == Some(timer.targets[0])
    }

    /// How good a match it is for `timer`, if it is one: by targets, then trigger, then order.
    fn rank(&self, timer: &TimerPlan) -> Option<(bool, bool, Reverse<usize>)> {
        let (targets, trigger) = (self.has_targets_of(timer), self.trigger == Some(timer.trigger));
        let is_match = keyword(timer.trigger) == self.keyword && (targets || trigger);
        is_match.then_some((targets, trigger, Reverse(self.order)))
    }

    /// The time that `timer` has left. One that has already fired starts afresh if its state would otherwise be stuck.
    pub fn time_for(&self, timer: &TimerPlan, wait: Wait) -> Nanos {
        let was_held = wait == Wait::Held || (wait == Wait::HeldIfRedirected && !self.has_targets_of(timer));
        if self.left == Nanos::NEVER && was_held {
            return Nanos::ZERO;
        }
        let must_run = timer.always_runs || (timer.always_leaves && !self.has_targets_of(timer));
        if self.left == Nanos::NEVER && must_run { Nanos::UNSTARTED } else { self.left }
    }
}

fn keyword(trigger: &str) -> &str {
    trigger.split(' ').next().unwrap_or_default()
}

/// Assigns `saved`, the save's timer number `order`, to the most similar timer of `node` that has no better match. A
/// claim that this displaces is reassigned in the same way.
pub fn claim(
    plan: &ChartPlan,
    node: usize,
    order: usize,
    (_, trigger, targets, left): &SavedTimer,
    claims: &mut [Option<Claim>],
) {
    let own = || plan.timers.iter().enumerate().filter(|(_, timer)| timer.node == node);
    let texts = || own().map(|(_, timer)| timer.trigger);
    let keyword = texts().map(keyword).find(|&own| own == keyword(trigger.as_str()));
    let mut homeless = keyword.map(|keyword| Claim {
        keyword,
        trigger: texts().find(|text| trigger.is(text)),
        targets: own().find(|(_, timer)| targets.is_any(timer.targets)).map(|(_, timer)| timer.targets[0]),
        order,
        left: left.map_or(Nanos::NEVER, |left| Nanos::new(left).as_delay()),
    });
    // Each round improves one timer's claim, so this ends.
    while let Some(claim) = homeless {
        let open = own()
            .filter(|&(index, timer)| claim.rank(timer) > claims[index].and_then(|held| held.rank(timer)));
        let best = open.min_by_key(|(_, timer)| Reverse(claim.rank(timer)));
        homeless = best.and_then(|(index, _)| claims[index].replace(claim));
    }
}
