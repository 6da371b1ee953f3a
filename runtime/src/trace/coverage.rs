//! Which states and transitions have never been exercised.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::Recorder;
use super::lane::describe;
use crate::outline::{Location, Outline, Target};
use crate::{Chart, Npc};

/// The states that were entered and the transitions that were taken, over any number of machines
/// and runs. It displays as a report of those that never were.
///
/// ```
/// use walkon::prelude::*;
/// use walkon::trace::{Coverage, Recorder};
///
/// statechart! { chart Egg { state Whole { after 1s => Hatched; } state Hatched {} } }
///
/// let (mut coverage, mut recorder) = (Coverage::of_chart::<Egg>(), Recorder::new(1));
/// Egg::new().start_with(&mut (), &mut recorder)?;
/// coverage.add(&recorder);
/// let missed = coverage.missed().into_iter().map(|missed| missed.what);
/// assert!(missed.eq(["state Hatched", "Whole after 1s => Hatched"]));
/// # Ok::<(), walkon::StepError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    charts: Vec<Tally>,
}

/// A state that was never entered, or an arm of a transition that was never taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Missed {
    /// The name of its chart.
    pub chart: &'static str,
    /// Such as `state Open`, or `Shut on Push => Open`.
    pub what: String,
    /// Where a transition is written. For a state, the first transition that leads to it, into it or
    /// to a state around it, if one does.
    pub location: Option<Location>,
}

#[derive(Clone, Debug)]
struct Tally {
    outline: Outline,
    states: BTreeSet<usize>,
    /// Each after its transition.
    arms: BTreeSet<(usize, usize)>,
}

impl Coverage {
    /// Nothing of the chart `C` has been exercised yet.
    #[must_use]
    pub fn of_chart<C: Chart>() -> Self {
        let mut coverage = Self::default();
        coverage.tally(&Outline::of_chart::<C>());
        coverage
    }

    /// The same for every chart that `N` can hold, so that one which no run drew is reported too.
    #[must_use]
    pub fn of_npc<N: Npc>() -> Self {
        let mut coverage = Self::default();
        for (_, outline) in Outline::of_npc::<N>() {
            coverage.tally(&outline);
        }
        coverage
    }

    /// Adds all that `recorder` has seen, dropped entries included. Charts that are new join the report.
    pub fn add(&mut self, recorder: &Recorder) {
        for lane in &recorder.scribe.lanes {
            let tally = self.tally(&lane.outline);
            tally.states.extend(seen(&lane.entered));
            for (index, latest) in lane.transitions.iter().enumerate() {
                tally.arms.extend(seen(&latest.taken).map(|arm| (index, arm)));
            }
        }
    }

    /// Adds what `other` has gathered, say on another thread.
    pub fn merge(&mut self, other: &Self) {
        for theirs in &other.charts {
            let tally = self.tally(&theirs.outline);
            tally.states.extend(&theirs.states);
            tally.arms.extend(&theirs.arms);
        }
    }

    /// What was never exercised: by chart, states first.
    #[must_use]
    pub fn missed(&self) -> Vec<Missed> {
        self.charts.iter().flat_map(Tally::missed).collect()
    }

    /// Checks that nothing was missed.
    ///
    /// # Panics
    ///
    /// If something was, with the report, or if it knows no chart.
    #[track_caller]
    pub fn assert_complete(&self) {
        assert!(!self.charts.is_empty(), "the coverage has no chart: no recorded machine was added");
        assert!(self.missed().is_empty(), "not everything was exercised:\n{self}");
    }

    fn tally(&mut self, outline: &Outline) -> &mut Tally {
        let index = self.charts.iter().position(|tally| tally.outline == *outline).unwrap_or_else(|| {
            self.charts.push(Tally {
                outline: outline.clone(),
                states: BTreeSet::new(),
                arms: BTreeSet::new(),
            });
            self.charts.len() - 1
        });
        &mut self.charts[index]
    }
}

fn seen(latest: &[Option<u64>]) -> impl Iterator<Item = usize> {
    latest.iter().enumerate().filter_map(|(index, id)| id.map(|_| index))
}

impl Tally {
    fn all_arms(&self) -> impl Iterator<Item = (usize, usize)> {
        let transitions = self.outline.transitions.iter().enumerate();
        transitions.flat_map(|(index, transition)| (0..transition.arms.len()).map(move |arm| (index, arm)))
    }

    fn missed(&self) -> impl Iterator<Item = Missed> {
        let (outline, chart) = (&self.outline, self.outline.name);
        let states =
            (1..outline.states.len()).filter(|state| !self.states.contains(state)).map(move |state| Missed {
                chart,
                what: format!("state {}", outline.states[state].name),
                location: self.way_into(state),
            });
        let arms = self.all_arms().filter(|arm| !self.arms.contains(arm)).map(move |(index, arm)| Missed {
            chart,
            what: describe(outline, index, Some(arm)).to_string(),
            location: Some(outline.transitions[index].location),
        });
        states.chain(arms)
    }

    fn way_into(&self, state: usize) -> Option<Location> {
        let Outline { states, transitions, histories, .. } = &self.outline;
        let lineage = |state: usize| core::iter::successors(Some(state), |&state| states[state].parent);
        lineage(state).take_while(|&outer| outer != 0).find_map(|outer| {
            let is_inside = |state| lineage(state).any(|each| each == outer);
            let enters = |target: &Target| match *target {
                Target::State(target) => is_inside(target),
                Target::History(history) => is_inside(histories[history].owner),
            };
            let mut outside = transitions.iter().filter(|transition| !is_inside(transition.source));
            Some(
                outside
                    .find(|transition| transition.arms.iter().flat_map(|arm| &arm.targets).any(enters))?
                    .location,
            )
        })
    }
}

impl Display for Coverage {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for tally in &self.charts {
            let Tally { outline, states, arms } = tally;
            write!(f, "{}: {} of {} states", outline.name, states.len(), outline.states.len() - 1)?;
            writeln!(f, ", {} of {} transitions", arms.len(), tally.all_arms().count())?;
            for Missed { what, location, .. } in tally.missed() {
                match location {
                    Some(location) => writeln!(f, "  never: {what}  ({location})")?,
                    None => writeln!(f, "  never: {what}")?,
                }
            }
        }
        Ok(())
    }
}
