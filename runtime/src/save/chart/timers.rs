//! Finds a saved timer among today's.
//!
//! Timers have no names, so a save describes each by its state, its trigger and its targets. A
//! patch may change either of the last two, and the timer still keeps its time.

use super::ChartPlan;
use crate::Nanos;
use crate::save::wire::Name;

/// One timer.
pub struct TimerPlan {
    /// The node of its state.
    pub node: usize,
    /// Where the machine keeps its time.
    pub slot: usize,
    /// Such as `after 5s..9s`.
    pub trigger: &'static str,
    /// The names of its targets, and then the same with each former name.
    pub targets: &'static [&'static str],
}

/// State, trigger, targets, and the nanoseconds left unless it has fired.
pub type SavedTimer = (Name, Name, Name, Option<u64>);

/// The saved timer that best matches one of today's so far.
#[derive(Clone, Copy)]
pub struct Claim {
    likeness: u8,
    /// Its place in the save, from 1.
    pub order: usize,
    pub left: Nanos,
}

/// Gives `saved`, a timer of `node`, to the timer that it is most like and that has no better claim.
pub fn claim(
    plan: &ChartPlan,
    node: usize,
    order: usize,
    (_, trigger, targets, left): &SavedTimer,
    claims: &mut [Option<Claim>],
) {
    let keyword = |trigger| str::split(trigger, ' ').next();
    let kin = plan.timers.iter().zip(0..);
    let kin =
        kin.filter(|(timer, _)| timer.node == node && keyword(timer.trigger) == keyword(trigger.as_str()));
    let is_alone = kin.clone().count() == 1;
    let scored = kin.map(|(timer, index)| {
        let has_same_targets = targets.is_any(timer.targets);
        let likeness = 2 * u8::from(has_same_targets) + u8::from(trigger.is(timer.trigger));
        (likeness, index)
    });
    let open = scored.filter(|&(likeness, index): &(u8, usize)| {
        (likeness > 0 || is_alone) && claims[index].is_none_or(|claim| claim.likeness < likeness)
    });
    if let Some((likeness, index)) = open.min_by_key(|&(likeness, _)| core::cmp::Reverse(likeness)) {
        let left = left.map_or(Nanos::NEVER, |left| Nanos::new(left).as_delay());
        claims[index] = Some(Claim { likeness, order, left });
    }
}
