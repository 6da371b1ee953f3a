//! Playing the matches that diversity is measured on.

use rayon::prelude::*;
use walkon::{Genes, Npc};

use super::{Diversity, DiversityError};
use crate::run::catch;
use crate::score::{Measures, Trial, spawn};

impl Diversity {
    /// Plays every NPC on every seed, on all cores, and measures their diversity in `measures`.
    ///
    /// An NPC is left out if one of its trials fails, or has no finite value for one of `measures`.
    ///
    /// # Errors
    ///
    /// If too few matches are left, as for [`of`](Self::of). The error has the first failure.
    pub fn of_trial<N: Npc>(
        trial: &impl Trial<N>,
        measures: &[&str],
        npcs: &[Genes<N>],
        seeds: impl IntoIterator<Item = u64>,
    ) -> Result<Self, DiversityError> {
        let seeds: Vec<_> = seeds.into_iter().collect();
        let play = |genes: &Genes<N>, seed| {
            let played = catch(|| trial.run(spawn(trial.tuning(), genes)?, seed))
                .map_err(|panic| panic.to_string())?;
            values(&played.map_err(|error| error.to_string())?, measures)
        };
        let play_all = |genes| seeds.iter().map(|&seed| play(genes, seed)).collect::<Result<Vec<_>, _>>();
        let played: Vec<_> = npcs.par_iter().map(play_all).collect();

        let complete: Vec<_> = played.iter().flatten().collect();
        let left_out = npcs.len() - complete.len();
        match (Self::of(measures, &complete), played.iter().find_map(|npc| npc.as_ref().err())) {
            (Ok(diversity), _) => Ok(Self { left_out, ..diversity }),
            (Err(error), None) => Err(error),
            (Err(_), Some(first)) => Err(DiversityError(format!(
                "too few NPCs are left, as {left_out} of {} failed a trial. The first failure: {first}",
                npcs.len()
            ))),
        }
    }
}

fn values(measures: &Measures, names: &[&str]) -> Result<Vec<f64>, String> {
    let value = |name: &&str| match measures.get(name) {
        Some(value) if value.is_finite() => Ok(value),
        Some(value) => Err(format!("the measure `{name}` is {value}")),
        None => Err(format!("there is no measure `{name}`")),
    };
    names.iter().map(value).collect()
}
