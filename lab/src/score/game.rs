//! Playing one trial so that nothing it does can stop the run.

use serde::{Deserialize, Serialize};

use super::measures::Values;
use super::states::StateTotals;
use super::{Heuristic, Measures, TrialError};
use crate::run::catch;

/// One NPC's part in a trial that went well. Every number is finite.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Side {
    pub score: f64,
    pub measures: Values,
    /// It is moved into the entrant's totals before anything is stored.
    #[serde(skip)]
    pub states: StateTotals,
}

/// A side for each NPC in a trial, or why it failed.
pub(super) type Game = Result<Vec<Side>, String>;

pub(super) fn play<const SIDES: usize>(
    heuristic: &impl Heuristic,
    trial: impl FnOnce() -> Result<[Measures; SIDES], TrialError>,
) -> Game {
    let judged = catch(|| {
        let sides = trial().map_err(|error| error.to_string())?;
        sides.into_iter().map(|measures| judge(heuristic, measures)).collect()
    });
    judged.unwrap_or_else(|panic| Err(panic.to_string()))
}

fn judge(heuristic: &impl Heuristic, measures: Measures) -> Result<Side, String> {
    let score = checked_score(heuristic, &measures)?;
    let states = measures.states.as_ref().map(StateTotals::of).unwrap_or_default();
    Ok(Side { score, measures: measures.values, states })
}

/// The score, or why it or a measure is not finite.
pub(crate) fn checked_score(heuristic: &impl Heuristic, measures: &Measures) -> Result<f64, String> {
    measures.check_finite()?;
    let score = heuristic.score(measures);
    if score.is_finite() {
        return Ok(score);
    }
    let given: Vec<_> = measures.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    Err(format!("the heuristic `{}` scored {score} from [{}]", heuristic.name(), given.join(", ")))
}
