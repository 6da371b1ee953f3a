//! Chooses the next opponent from a player's results.

use super::SettingError;
use super::belief::Belief;
use crate::random::Stream;

/// How far the best that the ratings offer may miss the target before [`Reach`] tells of it.
const TOLERANCE: f64 = 0.05;

/// How a match went for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatchResult {
    /// The player won.
    Win,
    /// It counts as half a win.
    Draw,
    /// The player lost.
    Loss,
}

impl MatchResult {
    /// 1, ½ or 0.
    #[must_use]
    pub const fn score(self) -> f64 {
        match self {
            Self::Win => 1.0,
            Self::Draw => 0.5,
            Self::Loss => 0.0,
        }
    }
}

/// Whether the opponents can bring the player within 5 points of the target, on the results so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reach {
    /// They can.
    Within,
    /// The player will win too often even against the strongest.
    TooEasy,
    /// The player will win too seldom even against the weakest.
    TooHard,
}

/// The next opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// Its position among the ratings.
    pub index: usize,
    /// Its rating, for [`Picker::record`].
    pub rating: f64,
    /// The player's expected score against it.
    pub win_chance: f64,
    /// Whether the target can be met.
    pub reach: Reach,
}

/// Estimates one player's skill, and picks opponents whom they beat at a target rate.
///
/// It allocates nothing, and the same seed and results give the same picks on every platform. It keeps no
/// ratings, so the opponents may change between matches. The `serde` feature saves it.
///
/// ```
/// use walkon::difficulty::{MatchResult, Picker};
///
/// let ratings = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0];
/// let mut picker = Picker::new(0.6, 7)?;
/// let first = picker.pick(ratings).expect("there are opponents");
/// picker.record(first.rating, MatchResult::Win);
/// assert!(picker.pick(ratings).expect("there are opponents").rating > first.rating);
/// # Ok::<(), walkon::difficulty::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Picker {
    pub(crate) belief: Belief,
    pub(crate) target: f64,
    pub(crate) drift: f64,
    pub(crate) variety: f64,
    pub(crate) stream: Stream,
    pub(crate) last: Option<usize>,
}

impl Picker {
    /// A picker for a new player, who should win a share `target` of their matches.
    ///
    /// # Errors
    ///
    /// Unless `target` is from 0.01 to 0.99.
    pub fn new(target: f64, seed: u64) -> Result<Self, SettingError> {
        let (belief, stream) = (Belief::normal(0.0, 2.0), Stream::new(seed, 0));
        let mut picker = Self { belief, target, drift: 0.1, variety: 0.2, stream, last: None };
        picker.set_target(target)?;
        Ok(picker)
    }

    /// Starts from this guess at the player's rating, in place of 0 ± 2 and of any results so far.
    ///
    /// # Errors
    ///
    /// Unless `skill` is within a million of 0, and `uncertainty` from 0.1 to 10.
    pub fn with_prior(mut self, skill: f64, uncertainty: f64) -> Result<Self, SettingError> {
        let skill = SettingError::check("skill", skill, -1e6..=1e6)?;
        self.belief = Belief::normal(skill, SettingError::check("uncertainty", uncertainty, 0.1..=10.0)?);
        Ok(self)
    }

    /// Sets the standard deviation of the change in skill from match to match, in place of 0.1.
    ///
    /// More follows a learner sooner, and less holds a steady player closer to the target.
    ///
    /// # Errors
    ///
    /// Unless `drift` is from 0 to 2.
    pub fn with_drift(mut self, drift: f64) -> Result<Self, SettingError> {
        self.drift = SettingError::check("drift", drift, 0.0..=2.0)?;
        Ok(self)
    }

    /// Sets how far from the ideal rating an opponent still fits, in place of 0.2, which is up to 5 points.
    ///
    /// # Errors
    ///
    /// Unless `variety` is from 0 to 10.
    pub fn with_variety(mut self, variety: f64) -> Result<Self, SettingError> {
        self.variety = SettingError::check("variety", variety, 0.0..=10.0)?;
        Ok(self)
    }

    /// Changes the target, and keeps what is known of the player.
    ///
    /// # Errors
    ///
    /// Unless `target` is from 0.01 to 0.99.
    pub fn set_target(&mut self, target: f64) -> Result<(), SettingError> {
        self.target = SettingError::check("target", target, 0.01..=0.99)?;
        Ok(())
    }

    /// The share of matches that the player should win.
    #[must_use]
    pub fn target(&self) -> f64 {
        self.target
    }

    /// The estimate of the player's rating.
    #[must_use]
    pub fn skill(&self) -> f64 {
        self.belief.mean()
    }

    /// The standard deviation of [`skill`](Self::skill).
    #[must_use]
    pub fn uncertainty(&self) -> f64 {
        self.belief.deviation()
    }

    /// Chooses among the opponents with these ratings, or gives `None` if no rating is finite.
    ///
    /// It draws evenly among those that fit, and repeats the last pick only if no other does. Across a gap in
    /// the ratings, it mixes the two sides so as to meet the target on average.
    pub fn pick(&mut self, ratings: impl IntoIterator<Item = f64, IntoIter: Clone>) -> Option<Pick> {
        let rated = ratings.into_iter().enumerate().filter(|(_, rating)| rating.is_finite());
        let (aim, reach) = self.aim(rated.clone().map(|(_, rating)| rating))?;

        let (variety, last) = (self.variety, self.last);
        let mut fitting = rated.filter(|(_, rating)| (rating - aim).abs() <= variety);
        let mut fresh = fitting.clone().filter(|&(index, _)| Some(index) != last);
        let drawn = self.stream.unit() * fresh.clone().count() as f64;
        let (index, rating) = fresh.nth(drawn as usize).or_else(|| fitting.next())?;

        self.last = Some(index);
        Some(Pick { index, rating, win_chance: self.belief.chance_against(rating), reach })
    }

    /// Learns from a match against any opponent, picked or not. One with no finite rating teaches nothing.
    pub fn record(&mut self, rating: f64, result: MatchResult) {
        if rating.is_finite() {
            self.belief.learn(rating, result.score(), self.drift);
        }
    }

    /// The rating to draw around. Some opponent is within `variety` of it.
    fn aim(&mut self, ratings: impl Iterator<Item = f64> + Clone) -> Option<(f64, Reach)> {
        let ideal = self.belief.rating_for(self.target);
        let easier = ratings.clone().filter(|&rating| rating <= ideal).reduce(f64::max);
        let harder = ratings.filter(|&rating| rating > ideal).reduce(f64::min);
        let excess = |rating| self.belief.chance_against(rating) - self.target;
        Some(match (easier, harder) {
            (Some(easier), Some(harder)) if (ideal - easier).min(harder - ideal) <= self.variety => {
                (ideal, Reach::Within)
            }
            (Some(easier), Some(harder)) => {
                let share_of_harder = excess(easier) / (excess(easier) - excess(harder));
                (if self.stream.chance(share_of_harder) { harder } else { easier }, Reach::Within)
            }
            (Some(strongest), None) if excess(strongest) > TOLERANCE => (strongest, Reach::TooEasy),
            (None, Some(weakest)) if excess(weakest) < -TOLERANCE => (weakest, Reach::TooHard),
            _ => (easier.or(harder)?, Reach::Within),
        })
    }
}
