//! Why a machine is not in a state.

use alloc::collections::BTreeSet;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::log::one_line;
use super::names::{ChartNames, Unknown, means};
use super::{Candidate, Choice, Entry, Hold, Kind, Trace};

/// The answer of [`Trace::why_not`]. It displays as a verdict and log lines.
#[derive(Clone, Debug)]
pub struct WhyNot<'a> {
    trace: &'a Trace,
    state: &'a str,
    refusals: Vec<&'a Entry>,
    unknown: Option<Unknown<'a>>,
}

impl Trace {
    /// What has kept `state` from being entered since it last was: the last refusal of each transition that
    /// has it as a target, the last hold by each clause on the way to it, and the last choice that went against
    /// it or a state around it.
    ///
    /// `state` is read as by [`why`](Self::why), and may also be a history.
    #[must_use]
    #[inline]
    pub fn why_not<'a>(&'a self, state: &'a str) -> WhyNot<'a> {
        let (mut refusals, mut seen, mut entered) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        for entry in self.entries.iter().rev() {
            let slot = entry.slot.as_deref();
            let is_open = |name: &str| !entered.contains(&(slot, name));
            let sought = || self.sought(state, entry).filter(|sought| is_open(sought.lineage[0]));
            let subject = match &entry.kind {
                Kind::Entered(state) => {
                    entered.insert((slot, &*state.name));
                    None
                }
                Kind::Refused(refusal) => {
                    let mut targets = refusal.transition.targets.iter();
                    let is_meant = targets.any(|target| means(state, slot, target) && is_open(target));
                    is_meant.then_some((Some(refusal.transition.index), None))
                }
                Kind::Held(hold) => sought()
                    .filter(|sought| sought.kept_out_by(hold).is_some_and(is_open))
                    .map(|_| (hold.transition.as_ref().map(|held| held.index), Some(hold.clause.index))),
                Kind::Chose(choice) => sought()
                    .and_then(|sought| sought.loser_in(choice))
                    .filter(|loser| is_open(&loser.state.name))
                    .map(|_| (None, Some(choice.select.index))),
                _ => None,
            };
            if subject.is_some_and(|subject| seen.insert((slot, &entry.chart, entry.kind.name(), subject))) {
                refusals.push(entry);
            }
        }
        WhyNot { trace: self, state, refusals, unknown: self.unknown(state) }
    }

    /// The state that `query` means in the chart of `entry`.
    #[inline]
    fn sought(&self, query: &str, entry: &Entry) -> Option<Sought<'_>> {
        let is_here = |own: &&ChartNames| own.slot == entry.slot && Some(&own.chart) == entry.chart.as_ref();
        let chart = self.charts.iter().find(is_here)?;
        let name = chart.names.iter().find(|name| means(query, entry.slot.as_deref(), name))?;
        Some(Sought { chart, lineage: chart.lineage(name) })
    }
}

/// The state that is asked about.
struct Sought<'a> {
    chart: &'a ChartNames,
    /// Itself, and then the states around it.
    lineage: Vec<&'a str>,
}

impl<'a> Sought<'a> {
    /// The state, itself or one around it, that `hold` kept from being entered.
    #[inline]
    fn kept_out_by(&self, hold: &Hold) -> Option<&'a str> {
        let among = |name: &str| self.lineage.iter().copied().find(|&own| own == name);
        let Some(held) = &hold.transition else { return among(&hold.clause.source) };
        if held.targets.is_empty() && held.verbs.is_empty() {
            // A `commit` has put off the choice of a `select`.
            let child = self.lineage.windows(2).find(|pair| pair[1] == held.source)?[0];
            return (!self.chart.lineage(&hold.clause.source).contains(&child)).then_some(child);
        }
        let (own, active) = (self.lineage[0], self.chart.lineage(&held.source));
        held.targets.iter().find_map(|target| {
            let is_on_the_way = self.chart.lineage(target).contains(&own) && !active.contains(&own);
            if is_on_the_way { Some(own) } else { among(target) }
        })
    }

    #[inline]
    fn loser_in<'c>(&self, choice: &'c Choice) -> Option<&'c Candidate> {
        let own = choice.candidates.iter().find(|each| self.lineage.contains(&&*each.state.name));
        own.filter(|&own| Some(own) != choice.winning())
    }
}

impl<'a> WhyNot<'a> {
    /// Entries of [`Kind::Refused`], [`Kind::Held`] and [`Kind::Chose`], newest first.
    #[must_use]
    #[inline]
    pub fn refusals(&self) -> &[&'a Entry] {
        &self.refusals
    }
}

impl Display for WhyNot<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { trace, state, refusals, unknown } = self;
        if let Some(unknown) = unknown {
            return writeln!(f, "{unknown}");
        }
        if refusals.is_empty() {
            return writeln!(f, "No guard has refused to go to {state}.");
        }
        if refusals.iter().all(|entry| matches!(entry.kind, Kind::Refused(_))) {
            writeln!(f, "Guards have refused to go to {state}:")?;
        } else {
            writeln!(f, "{state} has been kept out:")?;
        }
        for entry in refusals {
            writeln!(f, "{entry:#}")?;
            if let Kind::Chose(choice) = &entry.kind
                && let Some(loser) = trace.sought(state, entry).and_then(|sought| sought.loser_in(choice))
            {
                writeln!(f, "{:17}{}", "", one_line(&choice.verdict(loser).to_string()))?;
            }
        }
        Ok(())
    }
}
