//! Finds a saved timer among today's.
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
    /// Where it keeps that while a `resume` keeps the state.
    pub kept_slot: Option<usize>,
    /// When it is started.
    pub start: TimerStart,
    /// Such as `after 5s..9s`.
    pub trigger: &'static str,
    /// The names of its targets, and then the same with their former names.
    pub targets: &'static [&'static str],
    /// Whether its state is always left when it fires.
    pub always_leaves: bool,
    /// Whether, moreover, it is running whenever its state is active in a save of today's chart.
    pub always_runs: bool,
}

/// What starts a timer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimerStart {
    /// The entry of its state.
    Entry,
    /// It is that of a `retry`.
    Failure,
    /// It is a cooldown, and runs whatever is active.
    Exit,
}

/// What a save's marks say of an `after` that is spent, where today's chart has no such mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    None,
    /// One of its state's was held back, on the way to other targets than it now has.
    HeldIfRedirected,
    /// It was held back.
    Held,
}

/// State, trigger, targets, and the nanoseconds left unless it has fired.
pub type SavedTimer = (Name, Name, Name, Option<u64>);

/// A saved timer, described by the texts of today's timers that it shares.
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

    /// The time that `timer` has left. It starts afresh if, being spent, it would strand its state.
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

/// Gives `saved`, timer number `order` of the save, to the timer of `node` that it is most like and
/// that has no better claim. The claim that it displaces moves on in the same way.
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
