//! Which states and transitions have never been exercised.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Display, Formatter};

use walkon_model::{self as model, ROOT, StateId};

use super::{Recorder, TransitionRef};
use crate::embedded::{self, borrowed};
use crate::outline::Location;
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
    outline: &'static str,
    chart: model::Chart,
    /// By state.
    entered: Vec<bool>,
    /// By transition, and then by arm.
    taken: Vec<Vec<bool>>,
}

impl Coverage {
    /// Nothing of the chart `C` has been exercised yet.
    #[must_use]
    pub fn of_chart<C: Chart>() -> Self {
        let mut coverage = Self::default();
        coverage.tally(C::OUTLINE);
        coverage
    }

    /// The same for every chart that `N` can hold, so that one which no run drew is reported too.
    #[must_use]
    pub fn of_npc<N: Npc>() -> Self {
        let mut coverage = Self::default();
        for (_, outline) in N::OUTLINES.iter().filter(|(_, outline)| !outline.is_empty()) {
            coverage.tally(outline);
        }
        coverage
    }

    /// Adds all that `recorder` has seen, dropped entries included. Charts that are new join the report.
    #[inline]
    pub fn add(&mut self, recorder: &Recorder) {
        for mirror in &recorder.builder.mirrors {
            let tally = self.tally(mirror.outline);
            mark(&mut tally.entered, &mirror.entered, Option::is_some);
            for (arms, latest) in tally.taken.iter_mut().zip(&mirror.transitions) {
                mark(arms, &latest.taken, Option::is_some);
            }
        }
    }

    /// Adds what `other` has gathered, say on another thread.
    #[inline]
    pub fn merge(&mut self, other: &Self) {
        for theirs in &other.charts {
            let tally = self.tally(theirs.outline);
            mark(&mut tally.entered, &theirs.entered, |&seen| seen);
            for (arms, theirs) in tally.taken.iter_mut().zip(&theirs.taken) {
                mark(arms, theirs, |&seen| seen);
            }
        }
    }

    /// What was never exercised: by chart, states first.
    #[must_use]
    #[inline]
    pub fn missed(&self) -> Vec<Missed> {
        self.charts.iter().flat_map(Tally::missed).collect()
    }

    /// Checks that nothing was missed.
    ///
    /// # Panics
    ///
    /// If something was, with the report, or if it knows no chart.
    #[track_caller]
    #[inline]
    pub fn assert_complete(&self) {
        assert!(!self.charts.is_empty(), "the coverage has no chart: no recorded machine was added");
        assert!(self.missed().is_empty(), "not everything was exercised:\n{self}");
    }

    #[inline]
    fn tally(&mut self, outline: &'static str) -> &mut Tally {
        let index = self.charts.iter().position(|tally| tally.outline == outline).unwrap_or_else(|| {
            self.charts.push(Tally::new(outline));
            self.charts.len() - 1
        });
        &mut self.charts[index]
    }
}

/// Sets each of `flags` whose counterpart in `others` has been seen.
fn mark<T>(flags: &mut [bool], others: &[T], is_seen: fn(&T) -> bool) {
    for (flag, other) in flags.iter_mut().zip(others) {
        *flag |= is_seen(other);
    }
}

/// The arms that someone wrote and that can be taken. Of a clause, that is only its `else`.
#[inline]
fn written_arms(transition: &model::Transition) -> impl Iterator<Item = usize> {
    let counts = |arm: &model::Arm| !transition.is_hold() || arm.verb.is_some() || !arm.targets.is_empty();
    (0..transition.arms.len()).filter(move |&arm| !transition.is_implied() && counts(&transition.arms[arm]))
}

/// Such as `3 of 5`.
#[inline]
fn share(flags: &[bool]) -> String {
    format!("{} of {}", flags.iter().filter(|&&flag| flag).count(), flags.len())
}

impl Tally {
    #[inline]
    fn new(outline: &'static str) -> Self {
        let chart = embedded::decode(outline).chart;
        let taken = chart.transitions().iter().map(|transition| vec![false; transition.arms.len()]).collect();
        Self { outline, entered: vec![false; chart.states.len()], taken, chart }
    }

    #[inline]
    fn missed(&self) -> Vec<Missed> {
        let (chart, name, mut missed) = (&self.chart, borrowed(&self.chart[ROOT].label), Vec::new());
        for state in chart.descendants(ROOT).filter(|state| !self.entered[state.0]) {
            let what = format!("state {}", chart[state].label);
            missed.push(Missed { chart: name, what, location: self.way_into(state) });
        }
        for (transition, taken) in chart.transitions().into_iter().zip(&self.taken) {
            for arm in written_arms(transition).filter(|&arm| !taken[arm]) {
                let trigger = chart.taken_text(transition).into();
                let what = TransitionRef::new(chart, transition, Some(arm), trigger).to_string();
                missed.push(Missed { chart: name, what, location: Some(Location::of(&transition.location)) });
            }
        }
        missed
    }

    /// The first transition into `state` from outside it, or else into the nearest state around it.
    #[inline]
    fn way_into(&self, state: StateId) -> Option<Location> {
        let (chart, transitions) = (&self.chart, self.chart.transitions());
        for outer in chart.lineage(state) {
            for transition in transitions.iter().filter(|each| !chart.contains(outer, each.source)) {
                let mut targets = transition.arms.iter().flat_map(|arm| &arm.targets);
                if targets.any(|target| chart.contains(outer, target.state)) {
                    return Some(Location::of(&transition.location));
                }
            }
        }
        None
    }
}

impl Display for Coverage {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for tally in &self.charts {
            let each = tally.chart.transitions().into_iter().zip(&tally.taken);
            let taken = each.flat_map(|(transition, taken)| written_arms(transition).map(|arm| taken[arm]));
            let (states, arms) = (share(&tally.entered[1..]), share(&Vec::from_iter(taken)));
            writeln!(f, "{}: {states} states, {arms} transitions", tally.chart[ROOT].label)?;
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
