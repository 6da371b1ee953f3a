//! Which parameters, components and switches matter to a score.

mod factor;
mod section;
mod select;

use walkon::{Genes, Npc, SpawnError, Tuning};

use crate::score::{DrawKind, Drawn, Estimate};
use crate::statistics::{RISK, mean, reach};
use factor::Factor;
use select::Model;

/// How a score depends on each draw of a population.
///
/// If no draw matters, the chance that any is said to is 5%, however many there are.
///
/// ```
/// use walkon::{Tuning, prelude::*};
/// use walkon_lab::report::Effects;
///
/// variants! {
///     npc Archer { params { range: f64 in 10.0..=50.0; height: f64 in 1.5..=2.0; } }
/// }
///
/// let mut scored = Vec::new();
/// for index in 0..100 {
///     let miss = (Archer::spawn(1, index)?.params().range - 30.0).abs();
///     scored.push((Archer::genes(1, index)?, -miss));
/// }
/// let effects = Effects::of(&Tuning::default(), scored)?;
/// assert!(effects.get("range").unwrap().matters);
/// assert!(!effects.get("height").unwrap().matters);
/// # Ok::<(), walkon::SpawnError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effects {
    /// How many NPCs had a finite score. The rest were left out.
    pub npcs: usize,
    /// Those that matter and then the rest, each by falling share.
    pub draws: Vec<Effect>,
    /// The draws that came out the same for all, or that too few NPCs made.
    pub untested: Vec<String>,
}

/// What one draw does to the score, once the others that matter are allowed for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The name of its gene, or for a choice the part before the alternative: `pilot`.
    pub name: String,
    /// What sort of draw it is.
    pub kind: DrawKind,
    /// The NPCs that made it, by what they drew. A parameter's groups are in rising order.
    pub groups: Vec<Group>,
    /// The best group's score less the worst's. The interval allows for their being picked as such.
    pub gap: Estimate,
    /// The share of the score's variance that it explains, less what chance would.
    pub share: f64,
    /// The chance that noise makes any of the draws look this strong. It is never under 0.001.
    pub p_value: f64,
    /// Whether `p_value` is 0.05 or less.
    pub matters: bool,
}

/// The NPCs that drew one alternative, or a value in one stretch of a range.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// What they drew: `Coward`, `on`, or `250ms to 1.2s`.
    pub label: String,
    /// Their mean score, with a sample for each of them.
    pub score: Estimate,
}

impl Effects {
    /// Analyses NPCs that were drawn independently, each with its score.
    ///
    /// The survivors of a search are not such a sample: they share draws by descent.
    ///
    /// # Errors
    ///
    /// If some genes give no NPC under `tuning`.
    pub fn of<N: Npc>(
        tuning: &Tuning<N>,
        scored: impl IntoIterator<Item = (Genes<N>, f64)>,
    ) -> Result<Self, SpawnError> {
        let (mut npcs, mut scores) = (Vec::new(), Vec::new());
        for (genes, score) in scored.into_iter().filter(|(_, score)| score.is_finite()) {
            npcs.push(Drawn::all(tuning, &genes)?);
            scores.push(score);
        }
        Ok(Self::of_draws(&npcs, &scores))
    }

    pub(super) fn of_draws(npcs: &[impl AsRef<[Drawn]>], scores: &[f64]) -> Self {
        let (factors, untested): (Vec<_>, _) =
            factor::factors(npcs).into_iter().partition(Factor::is_testable);
        let scale = Scale::of(scores);
        let model = Model::select(&factors, scores.iter().map(|&score| scale.standard(score)).collect());
        let effect = |(index, factor)| Effect::new(factor, index, &model, scale);
        let mut draws: Vec<_> = factors.iter().enumerate().map(effect).collect();
        draws.sort_by(|a, b| b.matters.cmp(&a.matters).then(b.share.total_cmp(&a.share)));
        Self { npcs: npcs.len(), draws, untested: untested.into_iter().map(|factor| factor.name).collect() }
    }

    /// The effect of the draw called `name`.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Effect> {
        self.draws.iter().find(|effect| effect.name == name)
    }
}

impl Effect {
    fn new(factor: &Factor, index: usize, model: &Model, scale: Scale) -> Self {
        let scores = model.scores_for(index);
        let (between, total) = factor.squares(&scores);
        let count = factor.groups.len();
        let freedom = (factor.count() - count).saturating_sub(model.spent_besides(index)).max(1);
        let noise = (total - between).max(0.0) / freedom as f64;
        let estimate = |value: f64, risk: f64, weight: f64, samples| {
            let margin = reach(risk, freedom) * libm::sqrt(noise * weight) * scale.deviation;
            Estimate { mean: value, low: value - margin, high: value + margin, samples }
        };

        let group = |(label, npcs): &(String, Vec<usize>)| {
            let score = scale.mean + scale.deviation * mean(npcs.iter().map(|&npc| scores[npc]));
            let score = estimate(score, RISK, 1.0 / npcs.len() as f64, npcs.len());
            Group { label: label.clone(), score }
        };
        let groups: Vec<_> = factor.groups.iter().map(group).collect();
        let [best, worst] = extremes(&groups).expect("a testable draw has groups");
        let pairs = (count * (count - 1) / 2) as f64;
        let [best, worst] = [best.score, worst.score];
        let weight = 1.0 / best.samples as f64 + 1.0 / worst.samples as f64;
        Self {
            name: factor.name.clone(),
            kind: factor.kind,
            gap: estimate(best.mean - worst.mean, RISK / pairs, weight, best.samples + worst.samples),
            groups,
            share: ((between - (count - 1) as f64 * noise) / scores.len() as f64).clamp(0.0, 1.0),
            p_value: model.p_values[index],
            matters: model.is_found(index),
        }
    }
}

/// The best and the worst.
fn extremes(groups: &[Group]) -> Option<[&Group; 2]> {
    let by_score = |a: &&Group, b: &&Group| a.score.mean.total_cmp(&b.score.mean);
    Some([groups.iter().max_by(by_score)?, groups.iter().min_by(by_score)?])
}

#[derive(Clone, Copy)]
struct Scale {
    mean: f64,
    deviation: f64,
}

impl Scale {
    fn of(scores: &[f64]) -> Self {
        // In units of the largest, so that no square overflows.
        let unit = scores.iter().fold(f64::MIN_POSITIVE, |largest, score| score.abs().max(largest));
        let centre = mean(scores.iter().map(|score| score / unit));
        let variance = mean(scores.iter().map(|score| (score / unit - centre) * (score / unit - centre)));
        Self { mean: centre * unit, deviation: libm::sqrt(variance) * unit }
    }

    fn standard(self, score: f64) -> f64 {
        if self.deviation > 0.0 { score / self.deviation - self.mean / self.deviation } else { 0.0 }
    }
}
