//! Spawning in bulk, and the statistical tests.

use walkon::{Gene, Npc};

pub fn many<N: Npc>(seed: u64, count: usize) -> Vec<N> {
    N::population(seed).take(count).collect::<Result<_, _>>().unwrap()
}

/// The NPC whose genes are all at `quantile`.
pub fn at_quantile<N: Npc>(quantile: f64) -> N {
    let mut genes = N::genes(0, 0).unwrap();
    genes.as_mut_slice().fill(Gene::new(quantile));
    N::from_genes(&genes).unwrap()
}

/// Kolmogorov and Smirnov's test against `[0, 1)`, at a level of 0.1%.
#[track_caller]
pub fn assert_uniform(values: impl Iterator<Item = f64>) {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let count = values.len() as f64;
    let gaps = values.iter().enumerate().map(|(rank, value)| (value - (rank as f64 + 0.5) / count).abs());
    let statistic = gaps.fold(0.0, f64::max) * count.sqrt();
    assert!(statistic < 1.95, "not uniform: {statistic}");
}

/// Pearson's test that each class occurs in proportion to its weight, at a level of about 0.1%.
#[track_caller]
pub fn assert_shares(classes: impl Iterator<Item = usize>, weights: &[f64]) {
    let mut counts = vec![0.0; weights.len()];
    classes.for_each(|class| counts[class] += 1.0);
    let scale = counts.iter().sum::<f64>() / weights.iter().sum::<f64>();
    let statistic: f64 = counts
        .iter()
        .zip(weights)
        .map(|(count, weight)| (count - weight * scale).powi(2) / (weight * scale))
        .sum();

    // Wilson and Hilferty's approximation of the chi-squared quantile.
    let freedom = (weights.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let limit = freedom * (1.0 - variance + 3.09 * variance.sqrt()).powi(3);
    assert!(statistic < limit, "{counts:?} is not in the proportions {weights:?}: {statistic} > {limit}");
}
