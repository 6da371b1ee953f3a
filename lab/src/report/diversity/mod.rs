//! How much NPCs differ from each other, beyond how much each differs from itself.

mod section;
mod trial;
mod whiten;

use std::{error::Error, fmt};

use crate::statistics::mean;
use whiten::Cholesky;

/// How many others each NPC is compared with, which keeps the cost linear.
const RIVALS: usize = 32;

/// The diversity of a population's behaviour, net of the noise from match to match.
///
/// ```
/// use walkon_lab::report::Diversity;
///
/// // Two NPCs in the same four matches, with one measure.
/// let sprinter = [[9.0], [9.5], [8.0], [9.0]];
/// let stroller = [[2.0], [3.5], [2.0], [2.5]];
/// let diversity = Diversity::of(&["speed"], &[sprinter, stroller])?;
/// assert_eq!(diversity.told_apart, 1.0);
/// # Ok::<(), walkon_lab::report::DiversityError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diversity {
    /// The effective number of behaviours that one match tells apart: about 1 for clones.
    ///
    /// It is how many times the volume of one NPC's matches goes into that of all. It describes what
    /// the NPCs were drawn from, so it can exceed their number, and is vast if a measure has no noise.
    pub behaviours: f64,
    /// How often a match is nearer to its own NPC's other matches than to another NPC's: 0.5 for clones.
    pub told_apart: f64,
    /// Each measure, and the share of its variance on a seed that is due to the NPC: about 0 for clones.
    pub shares: Vec<(String, f64)>,
    /// How many NPCs were measured.
    pub npcs: usize,
    /// How many matches each played.
    pub seeds: usize,
    /// How many more NPCs were left out, as a trial failed.
    pub left_out: usize,
}

/// Values by NPC, match and measure.
type Cube = Vec<Vec<Vec<f64>>>;

impl Diversity {
    /// Measures `npcs[npc][seed][measure]`. Every NPC must have met the same seeds, in the same order.
    ///
    /// # Errors
    ///
    /// If rows differ in length, if a value is not finite, or if there are too few matches to
    /// measure the noise: `(NPCs - 1) × (seeds - 2)` must be at least twice the number of measures.
    pub fn of<Matches, Values>(measures: &[impl AsRef<str>], npcs: &[Matches]) -> Result<Self, DiversityError>
    where
        Matches: AsRef<[Values]>,
        Values: AsRef<[f64]>,
    {
        let names: Vec<_> = measures.iter().map(AsRef::as_ref).collect();
        let copy = |npc: &Matches| npc.as_ref().iter().map(|values| values.as_ref().to_vec()).collect();
        let mut cube: Cube = npcs.iter().map(copy).collect();
        check(&names, &cube)?;
        (0..names.len()).for_each(|measure| standardise(&mut cube, measure));

        let (count, seeds) = (cube.len() as f64, cube[0].len() as f64);
        // A two-way analysis of variance, by NPC and seed.
        let means = centres(&cube);
        let noise = |a: usize, b: usize| noise(&cube, &means, a, b);
        let total = |a: usize, b: usize| {
            let of_means = means.iter().map(|mean| mean[a] * mean[b]).sum::<f64>() / (count - 1.0);
            of_means + noise(a, b) * (1.0 - 1.0 / seeds)
        };
        let share = |at| if total(at, at) > 0.0 { 1.0 - noise(at, at) / total(at, at) } else { 0.0 };

        let (within, overall) = (Cholesky::of(names.len(), noise), Cholesky::of(names.len(), total));
        Ok(Self {
            behaviours: libm::exp(overall.log_volume() - within.log_volume()),
            told_apart: mean((0..cube[0].len()).map(|seed| told_apart(&cube, seed))),
            shares: names.iter().enumerate().map(|(at, &name)| (name.into(), share(at))).collect(),
            npcs: cube.len(),
            seeds: cube[0].len(),
            left_out: 0,
        })
    }
}

fn check(names: &[&str], cube: &Cube) -> Result<(), DiversityError> {
    let refuse = |message| Err(DiversityError(message));
    let (npcs, seeds, measures) = (cube.len(), cube.first().map_or(0, Vec::len), names.len());
    if measures == 0 {
        return refuse("there is no measure of behaviour".into());
    }
    if npcs.saturating_sub(1) * seeds.saturating_sub(2) < 2 * measures {
        return refuse(format!(
            "too few matches to tell NPCs from noise: (NPCs - 1) × (seeds - 2) must be at least {}, twice the \
             number of measures, but NPCs = {npcs} and seeds = {seeds}",
            2 * measures
        ));
    }
    for (npc, matches) in cube.iter().enumerate() {
        if matches.len() != seeds {
            return refuse(format!("NPC {npc} has {} matches, but NPC 0 has {seeds}", matches.len()));
        }
        for (seed, values) in matches.iter().enumerate() {
            if values.len() != measures {
                return refuse(format!(
                    "match {seed} of NPC {npc} has {} values, not {measures}",
                    values.len()
                ));
            }
            if let Some((name, value)) = names.iter().zip(values).find(|(_, value)| !value.is_finite()) {
                return refuse(format!("`{name}` is {value} in match {seed} of NPC {npc}"));
            }
        }
    }
    Ok(())
}

/// Takes out what a seed does to everybody, and scales the rest to a variance of 1.
fn standardise(cube: &mut Cube, measure: usize) {
    // In units of the largest, so that no square overflows.
    let unit = cube.iter().flatten().fold(f64::MIN_POSITIVE, |unit, values| values[measure].abs().max(unit));
    for seed in 0..cube[0].len() {
        let usual = mean(cube.iter().map(|matches| matches[seed][measure] / unit));
        cube.iter_mut().for_each(|matches| matches[seed][measure] = matches[seed][measure] / unit - usual);
    }
    let deviation = libm::sqrt(mean(cube.iter().flatten().map(|values| values[measure] * values[measure])));
    // Less than this is the rounding of the means.
    let scale = if deviation > 1e-12 { 1.0 / deviation } else { 0.0 };
    cube.iter_mut().flatten().for_each(|values| values[measure] *= scale);
}

/// Each NPC's mean of each measure.
fn centres(cube: &Cube) -> Vec<Vec<f64>> {
    let centre = |matches: &[Vec<f64>], at: usize| mean(matches.iter().map(|values| values[at]));
    cube.iter().map(|matches| (0..matches[0].len()).map(|at| centre(matches, at)).collect()).collect()
}

/// The covariance of two measures from one of an NPC's matches to the next.
fn noise(cube: &Cube, means: &[Vec<f64>], a: usize, b: usize) -> f64 {
    let products = cube.iter().zip(means).flat_map(|(matches, mean)| {
        matches.iter().map(move |values| (values[a] - mean[a]) * (values[b] - mean[b]))
    });
    products.sum::<f64>() / ((cube.len() - 1) * (cube[0].len() - 1)) as f64
}

/// Holds out one seed, even from the estimate of the noise, which would otherwise flatter clones.
fn told_apart(cube: &Cube, seed: usize) -> f64 {
    let mut others = cube.clone();
    let held_out: Vec<_> = others.iter_mut().map(|matches| matches.remove(seed)).collect();
    let means = centres(&others);
    let within = Cholesky::of(means[0].len(), |a, b| noise(&others, &means, a, b));
    let known: Vec<_> = means.iter().map(|mean| within.whiten(mean)).collect();

    let rate = |(npc, values): (usize, &Vec<f64>)| {
        let seen = within.whiten(values);
        let distance = |to: usize| seen.iter().zip(&known[to]).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
        let own = distance(npc);
        // Spread over the population, in case it is sorted.
        let count = RIVALS.min(cube.len() - 1);
        let rivals = (1..=count).map(|step| distance((npc + step * cube.len() / (count + 1)) % cube.len()));
        mean(rivals.map(|rival| if own == rival { 0.5 } else { f64::from(own < rival) }))
    };
    mean(held_out.iter().enumerate().map(rate))
}

/// Why [`Diversity`] could not be measured.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiversityError(String);

impl fmt::Display for DiversityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for DiversityError {}
