//! The lists in a chart's save. Their types do not depend on the chart, so each is compiled once for a format.

use serde::Serialize;

use super::done::is_complete;
use super::{ChartPlan, HistoryPlan, STREAMS, TimerPlan, TimerStart};
use crate::Nanos;
use crate::random::Stream;
use crate::save::fields::{Values, values_of};
use crate::save::row::TimerRow;
use crate::save::wire::{Bits, Sequence};
use crate::state::NodeKind;

/// A machine that is being written.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub plan: &'static ChartPlan,
    pub is_in: &'a dyn Fn(usize) -> bool,
    /// The position in a history's slot.
    pub history: &'a dyn Fn(usize) -> u16,
    pub is_finished: bool,
    pub timers: &'a [Nanos],
    pub kept_timers: &'a [Nanos],
}

impl Rows<'_> {
    /// `None` for a machine that has not started.
    pub fn states(self) -> Option<impl Serialize> {
        (self.is_in)(0).then(|| Sequence(self.active().map(move |node| self.plan.saved_name(node))))
    }

    pub fn active(self) -> impl Iterator<Item = usize> + Clone {
        let (nodes, mut next) = (self.plan.nodes, 1);
        core::iter::from_fn(move || {
            while !(self.is_in)(nodes.get(next).map(|_| next)?) {
                next = nodes[next].end.into();
            }
            next += 1;
            Some(next - 1)
        })
    }

    fn is_kept(self, node: usize) -> bool {
        self.plan.keeper_of(node, self.history).is_some()
    }

    fn active_or_kept(self) -> impl Iterator<Item = usize> + Clone {
        let has_resume = self.plan.histories.iter().any(|history| history.resumes);
        let kept =
            (0..if has_resume { self.plan.nodes.len() } else { 0 }).filter(move |&node| self.is_kept(node));
        self.active().chain(kept)
    }

    pub fn state_data(
        self,
        values: &impl Values,
    ) -> impl Iterator<Item = (&'static str, impl Serialize)> + Clone {
        let (plan, mut nodes) = (self.plan, self.active_or_kept());
        core::iter::from_fn(move || {
            loop {
                let node = nodes.next()?;
                let own = values_of(node, plan.fields, values);
                if own.is_filled() {
                    return Some((plan.saved_name(node), own));
                }
            }
        })
    }

    pub fn histories(self) -> impl Iterator<Item = (&'static str, impl Serialize)> + Clone {
        let filled = self.plan.histories.iter().filter(move |history| (self.history)(history.slot) != 0);
        filled.map(move |history| (history.names[0], Sequence(self.remembered(history))))
    }

    /// The states that `history` has recorded.
    pub fn remembered(self, history: &'static HistoryPlan) -> impl Iterator<Item = &'static str> + Clone {
        let (nodes, owner) = (self.plan.nodes, &self.plan.nodes[history.owner]);
        let recorded = (history.owner + 1..owner.end.into()).filter(move |&node| {
            let is_child = usize::from(nodes[node].parent) == history.owner;
            match history.slot_of(nodes, nodes[node].region.into()) {
                Some(slot) => nodes[node].holds((self.history)(slot)) && (history.deep || is_child),
                None => is_child && owner.kind == NodeKind::Parallel,
            }
        });
        recorded.map(move |node| self.plan.saved_name(node))
    }

    /// The time that `timer` has left, if it is saved.
    pub fn time_left(self, timer: &TimerPlan) -> Option<Nanos> {
        let left = match (timer.start, timer.kept_slot) {
            _ if self.is_finished => return None,
            (TimerStart::Exit, _) => self.timers[timer.slot],
            _ if (self.is_in)(timer.node) => self.timers[timer.slot],
            (_, kept_slot) => self.kept_timers[kept_slot.filter(|_| self.is_kept(timer.node))?],
        };
        (left != Nanos::UNSTARTED && (left != Nanos::NEVER || timer.start == TimerStart::Entry))
            .then_some(left)
    }

    pub fn timers(self) -> impl Iterator<Item: Serialize> + Clone {
        self.plan.timers.iter().filter_map(move |timer| {
            let left = Some(self.time_left(timer)?).filter(|&left| left != Nanos::NEVER);
            Some(TimerRow(
                self.plan.saved_name(timer.node),
                timer.trigger,
                timer.targets[0],
                left.map(Nanos::get),
            ))
        })
    }

    /// Where the plan's timer number `wanted` is among the saved ones.
    pub fn place_of_timer(self, wanted: usize) -> Option<usize> {
        let mut saved =
            self.plan.timers.iter().enumerate().filter(|(_, timer)| self.time_left(timer).is_some());
        saved.position(|(index, _)| index == wanted)
    }

    pub fn done(self, owed: &[bool]) -> impl Iterator<Item = (&'static str, bool)> + Clone {
        let done = self.plan.done.iter().enumerate().filter(move |&(index, done)| {
            owed.get(index) != Some(&true) && is_complete(self.plan.nodes, done.node, &self.is_in)
        });
        done.map(move |(_, done)| (self.plan.saved_name(done.node), done.always_moves_on))
    }

    pub fn elapsed(self, stopwatches: &[Nanos]) -> impl Iterator<Item = (&'static str, u64)> + Clone {
        let all = self.plan.stopwatches.iter().zip(stopwatches);
        all.map(move |(&node, time)| (self.plan.saved_name(node), time.get())).filter(|&(_, time)| time != 0)
    }

    pub fn marks(self, bytes: &[u8]) -> impl Iterator<Item = (&'static str, &'static str, u32)> + Clone {
        let all = self
            .plan
            .marks
            .iter()
            .map(move |mark| (self.plan.saved_name(mark.node), mark.names[0], mark.value(bytes)));
        all.filter(|&(.., value)| value != 0)
    }
}

pub fn streams(by_purpose: [Option<Stream>; 3]) -> impl Iterator<Item = (&'static str, Bits)> + Clone {
    STREAMS.into_iter().zip(by_purpose).filter_map(|(name, stream)| Some((name, Bits(stream?.0))))
}
