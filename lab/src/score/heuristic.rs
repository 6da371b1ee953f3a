//! What counts as good.

use super::Measures;

/// Scores one trial from its measures: higher is better. Any `Fn(&Measures) -> f64` is one.
///
/// ```
/// use walkon_lab::score::{Heuristic, Maximise, Measures, Near};
///
/// let measures = Measures::new().with("win", 1).with("margin", 0.25);
/// assert_eq!(Maximise("win").score(&measures), 1.0);
/// assert_eq!(Near("margin", 0.0).score(&measures), -0.25);
/// assert_eq!((|m: &Measures| m["win"] - m["margin"]).score(&measures), 0.75);
/// ```
pub trait Heuristic: Sync {
    /// The score. A NaN or an infinity fails the trial.
    fn score(&self, measures: &Measures) -> f64;

    /// What results and checkpoints call it. [`Named`] gives a closure a name.
    fn name(&self) -> String {
        "custom".into()
    }
}

impl<F: Fn(&Measures) -> f64 + Sync> Heuristic for F {
    fn score(&self, measures: &Measures) -> f64 {
        self(measures)
    }
}

impl Heuristic for Box<dyn Heuristic + '_> {
    fn score(&self, measures: &Measures) -> f64 {
        (**self).score(measures)
    }

    fn name(&self) -> String {
        (**self).name()
    }
}

/// The more of this measure the better: `Maximise("win")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Maximise<'a>(pub &'a str);

impl Heuristic for Maximise<'_> {
    fn score(&self, measures: &Measures) -> f64 {
        measures[self.0]
    }

    fn name(&self) -> String {
        format!("most {}", self.0)
    }
}

/// The less of this measure the better. The score is its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Minimise<'a>(pub &'a str);

impl Heuristic for Minimise<'_> {
    fn score(&self, measures: &Measures) -> f64 {
        -measures[self.0]
    }

    fn name(&self) -> String {
        format!("least {}", self.0)
    }
}

/// The nearer this measure to a target the better. The score is minus the distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Near<'a>(pub &'a str, pub f64);

impl Heuristic for Near<'_> {
    fn score(&self, measures: &Measures) -> f64 {
        -(measures[self.0] - self.1).abs()
    }

    fn name(&self) -> String {
        format!("{} near {}", self.0, self.1)
    }
}

/// A heuristic under a name of your choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named<'a, H>(pub &'a str, pub H);

impl<H: Heuristic> Heuristic for Named<'_, H> {
    fn score(&self, measures: &Measures) -> f64 {
        self.1.score(measures)
    }

    fn name(&self) -> String {
        self.0.into()
    }
}
