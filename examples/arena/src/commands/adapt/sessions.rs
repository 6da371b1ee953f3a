//! Plays many sessions of one player against the picker, and sums them up by match number.

use arena::ai::Tank;
use serde::Serialize;
use walkon::difficulty::{Picker, Reach, Roster};
use walkon_lab::run::Runner;
use walkon_lab::score::seeds;

use super::players::{Player, play};
use super::{Purpose, Result};
use crate::commands::mean::mean;

/// How near the target a win rate counts as settled.
const BAND: f64 = 0.1;

pub struct Sessions<'a> {
    pub roster: &'a Roster<Tank>,
    pub opponents: &'a [Tank],
    pub seed: u64,
    pub count: usize,
    pub matches: usize,
    /// Whether each match is played anew, rather than drawn from those that measured the player.
    pub is_live: bool,
}

/// How one player fared with one target.
#[derive(Serialize)]
pub struct Summary {
    pub target: f64,
    /// The first match from which the mean win rate stays within 10 points of the target.
    pub settles_at: Option<usize>,
    /// The share won of the second half of all sessions.
    pub won_late: f64,
    /// The 10th and 90th percentiles, over sessions, of the win rate against the second half's opponents.
    pub sessions_late: [f64; 2],
    /// The share of sessions in which that is within 10 points of the target.
    pub sessions_within: f64,
    /// The share of sessions in which the last pick said that the target was out of reach.
    pub out_of_reach: f64,
    /// How many different opponents the mean session meets.
    pub opponents_met: f64,
    pub matches: Vec<Spread>,
}

/// The measured win rate against the opponents picked for one match number.
#[derive(Serialize)]
pub struct Spread {
    pub mean: f64,
    /// The 10th percentile over sessions.
    pub low: f64,
    /// The 90th.
    pub high: f64,
}

struct Turn {
    opponent: usize,
    reach: Reach,
    score: f64,
}

impl Sessions<'_> {
    pub fn run(&self, runner: &Runner, player: &Player, target: f64) -> Result<Summary> {
        let seeds: Vec<_> = seeds(Purpose::Sessions.seed(self.seed), self.count).collect();
        let sessions = runner.map(self.count, |index| self.session(player, target, seeds[index]));
        let sessions: Vec<_> = sessions.into_iter().map(|session| Ok(session??)).collect::<Result<_>>()?;

        let each =
            |figure: &dyn Fn(&[Turn]) -> f64| sessions.iter().map(|turns| figure(turns)).collect::<Vec<_>>();
        let late =
            |figure: &dyn Fn(&Turn) -> f64| each(&|turns| mean(turns[self.matches / 2..].iter().map(figure)));
        let rates: Vec<_> = (0..self.opponents.len()).map(|opponent| player.win_rate(opponent)).collect();
        let is_near = |rate: f64| (rate - target).abs() <= BAND;

        let matches: Vec<_> = (0..self.matches)
            .map(|number| Spread::of(each(&|turns| rates[turns[number].opponent])))
            .collect();
        let unsettled = matches.iter().rposition(|spread| !is_near(spread.mean)).map_or(0, |last| last + 1);
        let late_rates = late(&|turn| rates[turn.opponent]);
        let Spread { low, high, .. } = Spread::of(late_rates.clone());
        Ok(Summary {
            target,
            settles_at: (unsettled < self.matches).then_some(unsettled + 1),
            won_late: mean(late(&|turn| turn.score)),
            sessions_late: [low, high],
            sessions_within: mean(late_rates.into_iter().map(|rate| is_near(rate).into())),
            out_of_reach: mean(each(&|turns| (turns[self.matches - 1].reach != Reach::Within).into())),
            opponents_met: mean(each(&different_opponents)),
            matches,
        })
    }

    fn session(&self, player: &Player, target: f64, seed: u64) -> std::result::Result<Vec<Turn>, String> {
        let mut picker = Picker::new(target, seed).map_err(|error| error.to_string())?;
        let turns = seeds(seed, self.matches).map(|map| {
            let pick = picker.pick(self.roster.ratings()).ok_or("the roster has no rated opponent")?;
            let result = if self.is_live {
                play(&player.tank, &self.opponents[pick.index], map)?
            } else {
                let played = &player.results[pick.index];
                // The lowest bit of a seed only alternates.
                played[(map / 2 % played.len() as u64) as usize]
            };
            picker.record(pick.rating, result);
            Ok(Turn { opponent: pick.index, reach: pick.reach, score: result.score() })
        });
        turns.collect()
    }
}

impl Spread {
    fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let tenth = values.len() / 10;
        Self { low: values[tenth], high: values[values.len() - 1 - tenth], mean: mean(values) }
    }
}

fn different_opponents(turns: &[Turn]) -> f64 {
    turns.iter().map(|turn| turn.opponent).collect::<std::collections::BTreeSet<_>>().len() as f64
}
