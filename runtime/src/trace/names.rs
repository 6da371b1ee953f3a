//! The names that a trace's machine has, so that a question about any other can be refused.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::slice::from_ref;

use walkon_model::suggest::nearest;
use walkon_model::{Chart, ROOT};

use super::log::one_line;
use super::{Kind, Text, Trace};

/// The names in one chart of the machine, entered or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ChartNames {
    pub slot: Option<Text>,
    pub chart: Text,
    /// Its states, and then its histories.
    pub names: Vec<Text>,
    /// The number of the state around each of `names`, which count from 1. Empty in a chart without tasks.
    pub parents: Vec<usize>,
}

impl ChartNames {
    #[inline]
    pub fn new(slot: Option<&'static str>, chart: &Chart) -> Self {
        let states = chart.states[1..].iter().map(|state| state.label.clone());
        let names = states.chain(chart.histories.iter().map(|history| history.label.clone()));
        let mut parents = Vec::new();
        if chart.uses_tasks() {
            parents.extend(chart.states.iter().filter_map(|state| Some(state.parent?.0)));
            parents.extend(chart.histories.iter().map(|history| history.owner.0));
        }
        Self { slot: slot.map(Text::from), chart: chart[ROOT].label.clone(), names: names.collect(), parents }
    }

    /// `name`, and then the states around it.
    #[inline]
    pub fn lineage(&self, name: &str) -> Vec<&str> {
        let (mut lineage, mut next) = (Vec::new(), self.names.iter().position(|own| own == name));
        while let Some(index) = next {
            lineage.push(&*self.names[index]);
            // A file may say anything, but a parent comes first.
            next = self.parents.get(index).and_then(|parent| parent.checked_sub(1)).filter(|&at| at < index);
        }
        lineage
    }
}

/// A name that the trace does not know. It displays as a verdict.
#[derive(Clone, Debug)]
pub(super) struct Unknown<'a> {
    query: &'a str,
    nearest: Option<String>,
    /// False if the trace lacks the names of a chart, such as one that has slept since recording began.
    is_certain: bool,
}

/// Whether `query` means `state` in `slot`.
#[inline]
pub(super) fn means(query: &str, slot: Option<&str>, state: &str) -> bool {
    query == state || slot.and_then(|slot| query.strip_prefix(slot)?.strip_prefix('.')) == Some(state)
}

impl Trace {
    #[inline]
    pub(super) fn unknown<'a>(&self, query: &'a str) -> Option<Unknown<'a>> {
        let known = self.known_names();
        if known.iter().any(|&(slot, name)| means(query, slot, name)) {
            return None;
        }
        // Answer in the form that was asked.
        let spellings = Vec::from_iter(known.iter().map(|&(slot, name)| match slot {
            Some(slot) if query.contains('.') => format!("{slot}.{name}"),
            _ => name.into(),
        }));
        let nearest = nearest(query, &Vec::from_iter(spellings.iter().map(String::as_str))).map(String::from);
        let is_certain = !self.charts.is_empty()
            && self.active_at_start.iter().all(|active| {
                self.charts.iter().any(|listed| listed.slot == active.slot && listed.chart == active.chart)
            });
        Some(Unknown { query, nearest, is_certain })
    }

    /// Each after its slot: those that are listed, and those that are only mentioned.
    #[inline]
    fn known_names(&self) -> BTreeSet<(Option<&str>, &str)> {
        let listed = self.charts.iter().map(|chart| (&chart.slot, &chart.names[..]));
        let active = self.active_at_start.iter().map(|active| (&active.slot, from_ref(&active.state.name)));
        let mentioned = self.entries.iter().filter_map(|entry| match &entry.kind {
            Kind::Entered(state) | Kind::Exited(state) => Some((&entry.slot, from_ref(&state.name))),
            Kind::Timer(taken) | Kind::Transition(taken) => Some((&entry.slot, &taken.targets[..])),
            Kind::Refused(refusal) => Some((&entry.slot, &refusal.transition.targets[..])),
            _ => None,
        });
        let mut known = BTreeSet::new();
        for (slot, names) in listed.chain(active).chain(mentioned) {
            known.extend(names.iter().map(|name| (slot.as_deref(), &**name)));
        }
        known
    }
}

impl Display for Unknown<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let reason =
            if self.is_certain { "the machine has no such state" } else { "this trace does not mention it" };
        write!(f, "{} is unknown: {reason}.", self.query)?;
        self.nearest.iter().try_for_each(|name| write!(f, " Did you mean {}?", one_line(name)))
    }
}
