//! Picks the child of a `select`, and the arm of a `one_of no_repeat`.

use super::effects::Effects;
use crate::host::detail::Detail;

/// The best of the children that a `select` has scored so far.
pub struct Choice {
    children: usize,
    best: usize,
    best_score: f64,
    running_score: f64,
}

impl Choice {
    /// None of its `children` has been scored yet.
    #[inline]
    #[must_use]
    pub fn new(children: usize) -> Self {
        Self { children, best: children, best_score: 0.0, running_score: 0.0 }
    }

    /// The child with this index is eligible if `score` is above zero. A tie goes to the earlier.
    #[inline]
    pub fn offer(&mut self, index: usize, score: f64) {
        if score > self.best_score {
            (self.best, self.best_score) = (index, score);
        }
    }

    /// The running child has this score.
    #[inline]
    pub fn keep(&mut self, score: f64) {
        self.running_score = score;
    }

    /// Whether a child is running, and may go on.
    #[inline]
    #[must_use]
    pub fn has_running_child(&self) -> bool {
        self.running_score > 0.0
    }

    /// The index of the winning child. `children` means that none won, and `children + 1` that the running child stays.
    #[inline]
    pub fn settle<E>(self, effects: &mut impl Effects<E>, margin: f64) -> usize {
        let margin = margin.max(0.0);
        let stays = self.has_running_child() && self.best_score <= self.running_score + margin;
        let winner = if stays { self.children + 1 } else { self.best };
        effects.tell(Detail::Chosen { winner, margin });
        winner
    }
}

/// Unwraps the result of a generated function for a score, a margin or a count. `None` counts as zero.
#[inline]
#[must_use]
pub fn only_number(numbers: Option<[f64; 1]>) -> f64 {
    numbers.map_or(0.0, |[number]| number)
}

/// `weights` without that of the arm that was taken last, unless no other is above zero.
#[inline]
#[must_use]
pub fn without_repeat<const N: usize>(weights: [f64; N], was_last: [bool; N]) -> [f64; N] {
    let others: [f64; N] = core::array::from_fn(|index| if was_last[index] { 0.0 } else { weights[index] });
    if others.iter().any(|&weight| weight > 0.0) { others } else { weights }
}
