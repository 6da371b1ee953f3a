//! A finished shard, and how shards become results.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use walkon::Npc;

use super::plan::{Plan, Played};
use super::rating::Ratings;
use super::tally::Tally;
use super::{Failure, Results, Standing};
use crate::format::Format;
use crate::run::stored;
use crate::run::{RunError, Shard};

const FORMAT: Format = Format { name: "walkon-shard", version: 1 };

/// The trials of one shard of a run. Save each, and give the files to [`Results::merge`].
pub struct ShardResults<N: Npc> {
    pub(super) shard: Shard,
    pub(super) plan: Plan<N>,
    pub(super) played: Played,
}

#[derive(Serialize, Deserialize)]
struct Contents<P, T> {
    shard: Shard,
    plan: P,
    played: T,
}

impl<N: Npc> ShardResults<N> {
    /// One line of JSON, in the format that [`Results::merge`] reads.
    #[must_use]
    pub fn to_json(&self) -> String {
        serde_json::to_string(&FORMAT.headed(&self.contents())).expect("every key is a string or a number")
    }

    /// Writes [`to_json`](Self::to_json) to a file, atomically.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), RunError> {
        FORMAT.write(path.as_ref(), &self.contents())
    }

    fn contents(&self) -> Contents<&Plan<N>, &Played> {
        Contents { shard: self.shard, plan: &self.plan, played: &self.played }
    }

    fn load(path: &Path) -> Result<Self, RunError> {
        let Contents::<Plan<N>, Played> { shard, plan, played } = FORMAT.read(path)?;
        let schedule = plan.schedule().map_err(|error| stored::faulty(path, error))?;
        played.check(path, &schedule, shard, plan.entrants.len())?;
        if plan.draws.len() != plan.entrants.len() {
            return Err(stored::faulty(path, "the file is damaged: its draws do not fit its entrants"));
        }
        let (found, due) = (played.meetings.len(), shard.jobs(schedule.meetings()).len());
        if found != due {
            return Err(stored::faulty(path, format_args!("shard {shard} has {found} of its {due} results")));
        }
        Ok(Self { shard, plan, played })
    }

    /// The results of a shard that is the whole run.
    pub(super) fn into_results(self) -> Results<N> {
        assemble(self.plan, vec![self.played])
    }
}

impl<N: Npc> fmt::Debug for ShardResults<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShardResults")
            .field("shard", &self.shard)
            .field("setup", &self.plan.setup)
            .finish_non_exhaustive()
    }
}

impl<N: Npc> Results<N> {
    /// Joins the files of a run's shards, in any order, into exactly the results of one run.
    ///
    /// # Errors
    /// If a shard is missing, given twice, unreadable or of another run.
    pub fn merge(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, RunError> {
        let mut paths = paths.into_iter().map(|path| path.as_ref().to_owned());
        let first_path =
            paths.next().ok_or_else(|| RunError::setting("there are no shards to merge".into()))?;
        let first = ShardResults::<N>::load(&first_path)?;
        let settings = stored::as_stored(&first.plan.settings(Shard::WHOLE))?;

        let mut shards = BTreeMap::from([(first.shard, (first_path.clone(), first.played))]);
        for path in paths {
            let ShardResults { shard, plan, played } = ShardResults::<N>::load(&path)?;
            let difference = if shard.count() == first.shard.count() {
                stored::difference(&stored::as_stored(&plan.settings(Shard::WHOLE))?, &settings)
            } else {
                Some(format!("it is one of {} shards, not of {}", shard.count(), first.shard.count()))
            };
            if let Some(difference) = difference {
                return Err(RunError::MismatchedShards { paths: [path, first_path], difference });
            }
            if let Some((earlier, _)) = shards.insert(shard, (path.clone(), played)) {
                return Err(RunError::DuplicateShard { paths: [earlier, path], shard });
            }
        }
        let missing: Vec<_> = first.shard.all().filter(|shard| !shards.contains_key(shard)).collect();
        if !missing.is_empty() {
            return Err(RunError::MissingShards { shards: missing });
        }
        Ok(assemble(first.plan, shards.into_values().map(|(_, played)| played).collect()))
    }
}

/// Goes through the meetings of all `shards` in the order of the schedule, however they were dealt.
fn assemble<N: Npc>(plan: Plan<N>, shards: Vec<Played>) -> Results<N> {
    let schedule = plan.schedule().expect("it was checked when the plan was made or loaded");
    let mut tallies: Vec<_> = plan.entrants.iter().map(|_| Tally::default()).collect();
    let mut ratings = Ratings::new(tallies.len());

    for index in 0..schedule.meetings() {
        let meeting = schedule.meeting(index);
        let games = &shards[index % shards.len()].meetings[index / shards.len()];
        for &entrant in &meeting.counted {
            let mut own = Vec::new();
            for (players, game) in meeting.games.iter().zip(games) {
                let side = usize::from(players[0] != entrant);
                match game {
                    Ok(sides) => {
                        own.push(&sides[side]);
                        if let Some(theirs) = sides.get(1 - side) {
                            ratings.add(meeting.round, [entrant, players[1 - side]], [&sides[side], theirs]);
                        }
                    }
                    Err(message) => tallies[entrant].failures.push(Failure {
                        seed: meeting.seed,
                        entrants: players.clone(),
                        message: message.clone(),
                    }),
                }
            }
            tallies[entrant].add(&own);
        }
    }
    for (entrant, states) in shards.into_iter().flat_map(|played| played.states) {
        tallies[entrant].states.add(states);
    }

    let entrants = plan.entrants.into_iter().zip(plan.draws);
    let standings = entrants.zip(tallies).zip(ratings.finish()).map(|(((entrant, draws), tally), rating)| {
        Standing { label: entrant.label, genes: entrant.genes, draws, rating, score: tally.finish() }
    });
    Results { setup: plan.setup, standings: standings.collect() }
}
