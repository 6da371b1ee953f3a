//! Glicko-2, with each round as a rating period.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::estimate::Z;
use super::game::Side;
use super::{Measures, Rating};

pub(super) struct Ratings {
    /// As they stood when the round began.
    ratings: Vec<Option<Glicko2Rating>>,
    round: usize,
    /// Each entrant's games in this round.
    games: Vec<Vec<(Glicko2Rating, Outcomes)>>,
}

impl Ratings {
    pub fn new(entrants: usize) -> Self {
        Self { ratings: vec![None; entrants], round: 0, games: vec![Vec::new(); entrants] }
    }

    /// Counts a duel for the first of its two entrants. Rounds must come in order.
    pub fn add(&mut self, round: usize, [entrant, opponent]: [usize; 2], sides: [&Side; 2]) {
        if round != self.round {
            self.end_round();
            self.round = round;
        }
        let [ours, theirs] = match sides.map(|side| side.measures.get(Measures::WIN)) {
            [Some(&ours), Some(&theirs)] => [ours, theirs],
            _ => sides.map(|side| side.score),
        };
        let outcome = match () {
            () if ours > theirs => Outcomes::WIN,
            () if ours < theirs => Outcomes::LOSS,
            () => Outcomes::DRAW,
        };
        self.games[entrant].push((self.ratings[opponent].unwrap_or_else(newcomer), outcome));
    }

    fn end_round(&mut self) {
        for (rating, games) in self.ratings.iter_mut().zip(&mut self.games) {
            if !games.is_empty() {
                let before = rating.unwrap_or_else(newcomer);
                *rating = Some(glicko2_rating_period(&before, games, &Glicko2Config::new()));
                games.clear();
            }
        }
    }

    pub fn finish(mut self) -> impl Iterator<Item = Option<Rating>> {
        self.end_round();
        // skillratings uses the platform's `exp`, whose last bits differ. Rounding hides them.
        let round = |value: f64| libm::round(value * 10.0) / 10.0;
        self.ratings.into_iter().map(move |rating| {
            rating.map(|Glicko2Rating { rating, deviation, .. }| Rating {
                value: round(rating),
                low: round(rating - Z * deviation),
                high: round(rating + Z * deviation),
            })
        })
    }
}

/// An NPC's skill does not drift as a person's does. With the usual volatility, no number of rounds would
/// bring the deviation under about 50.
fn newcomer() -> Glicko2Rating {
    Glicko2Rating { volatility: 0.001, ..Glicko2Rating::new() }
}
