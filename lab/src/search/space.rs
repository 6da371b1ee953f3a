//! What a search varies. Inside, every candidate is a point of the unit cube.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use walkon::neural::Network;
use walkon::{Gene, Genes, Npc, Tuning};

use super::Axis;
use super::spawner::Spawner;

type Build<T> = Arc<dyn Fn(Vec<f64>) -> T + Send + Sync>;
type Requirement<T> = Arc<dyn Fn(&T) -> bool + Send + Sync>;

/// The candidates that a search may try: an NPC's genes, bounded parameters, or a network's weights.
///
/// Each space has an *origin*: the genes or the network that it was made from, or the middle of the bounds.
///
/// ```
/// use walkon_lab::search::Space;
///
/// let space = Space::bounded([("width", 1.0..=8.0), ("height", 1.0..=3.0)])
///     .require(|size| size[0] * size[1] <= 12.0);
/// assert_eq!(space.axes().map(|axis| &axis.name).collect::<Vec<_>>(), ["width", "height"]);
/// ```
pub struct Space<T> {
    axes: Vec<Axis>,
    origin: Vec<f64>,
    /// The positions of the axes that vary. A point has one coordinate for each.
    free: Vec<usize>,
    build: Build<T>,
    requirements: Vec<Requirement<T>>,
    /// For genes. That of a trial's objective comes first, as it knows the tuning.
    pub(super) spawner: Option<Arc<dyn Spawner<T>>>,
}

impl Space<Vec<f64>> {
    /// Named numbers, each within its bounds. A candidate has them in this order.
    #[must_use]
    pub fn bounded<S: Into<String>>(parameters: impl IntoIterator<Item = (S, RangeInclusive<f64>)>) -> Self {
        let axes: Vec<_> = parameters.into_iter().map(|(name, range)| Axis::new(name, range)).collect();
        let middle = axes.iter().map(|axis| axis.min + (axis.max - axis.min) / 2.0).collect();
        Self::new(axes, middle, |values| values)
    }
}

impl<N: Npc + 'static> Space<Genes<N>> {
    /// Every gene of an NPC. Genes that give no NPC, under the trial's tuning if it has one, are an invalid
    /// candidate, which is never tried. All candidates share the random streams of `origin`.
    #[must_use]
    pub fn genes(origin: Genes<N>) -> Self {
        let axes = N::GENES.iter().map(|gene| Axis::new(gene.name(), 0.0..=1.0)).collect();
        let quantiles = origin.as_slice().iter().map(|gene| gene.quantile()).collect();
        let build = move |quantiles: Vec<f64>| {
            let mut genes = origin.clone();
            genes.as_mut_slice().iter_mut().zip(quantiles).for_each(|(gene, new)| *gene = Gene::new(new));
            genes
        };
        Self { spawner: Some(Arc::new(None::<Tuning<N>>)), ..Self::new(axes, quantiles, build) }
    }
}

impl<const I: usize, const H: usize, const O: usize, const X: usize> Space<Network<I, H, O, X>> {
    /// The weights of a network, named `w0`, `w1` and so on, each within `reach` of where `origin` has it.
    /// The normalisation is kept.
    #[must_use]
    pub fn weights(origin: Network<I, H, O, X>, reach: f32) -> Self {
        let (weights, reach): (Vec<_>, _) = (origin.weights().map(f64::from).collect(), f64::from(reach));
        let around = |(at, weight)| Axis::new(format!("w{at}"), weight - reach..=weight + reach);
        let axes = weights.iter().copied().enumerate().map(around).collect();
        Self::new(axes, weights, move |weights| {
            let finite = |weight| (weight as f32).clamp(f32::MIN, f32::MAX);
            let mut network = origin;
            let set = network.set_weights(&weights.into_iter().map(finite).collect::<Vec<_>>());
            set.expect("there is a finite weight for each axis");
            network
        })
    }
}

impl<T> Space<T> {
    fn new(axes: Vec<Axis>, origin: Vec<f64>, build: impl Fn(Vec<f64>) -> T + Send + Sync + 'static) -> Self {
        let free = (0..axes.len()).collect();
        Self { axes, spawner: None, origin, free, build: Arc::new(build), requirements: Vec::new() }
    }

    /// Varies only the axes whose names pass `test`. The others stay at the origin.
    #[must_use]
    pub fn only(mut self, mut test: impl FnMut(&str) -> bool) -> Self {
        self.free.retain(|&at| test(&self.axes[at].name));
        self
    }

    /// Makes a candidate invalid unless it passes `test`, which should be cheap beside a trial.
    #[must_use]
    pub fn require(mut self, test: impl Fn(&T) -> bool + Send + Sync + 'static) -> Self {
        self.requirements.push(Arc::new(test));
        self
    }

    /// The axes that vary.
    pub fn axes(&self) -> impl ExactSizeIterator<Item = &Axis> {
        self.free.iter().map(|&at| &self.axes[at])
    }

    pub(super) fn check(&self) -> Result<(), String> {
        super::axis::check("parameter", &self.axes)?;
        super::axis::check("parameter to vary", self.axes())
    }

    /// What a checkpoint must agree on.
    pub(super) fn description(&self) -> impl serde::Serialize {
        serde_json::json!({ "axes": self.axes, "origin": self.origin, "varied": self.free })
    }

    pub(super) fn origin(&self) -> Vec<f64> {
        self.free.iter().map(|&at| self.axes[at].share_of(self.origin[at])).collect()
    }

    /// The point in the units of its axes.
    pub(super) fn values(&self, point: &[f64]) -> Vec<f64> {
        self.axes().zip(point).map(|(axis, &share)| axis.at(share)).collect()
    }

    pub(super) fn candidate(&self, point: &[f64]) -> T {
        let mut values = self.origin.clone();
        self.free.iter().zip(point).for_each(|(&at, &share)| values[at] = self.axes[at].at(share));
        (self.build)(values)
    }

    pub(super) fn allows(&self, point: &[f64], spawner: Option<&dyn Spawner<T>>) -> bool {
        (spawner.is_none() && self.requirements.is_empty()) || {
            let candidate = self.candidate(point);
            spawner.is_none_or(|spawner| spawner.allows(&candidate))
                && self.requirements.iter().all(|test| test(&candidate))
        }
    }

    /// Whether a stored point could have come from this space.
    pub(super) fn holds(&self, point: &[f64]) -> bool {
        point.len() == self.free.len() && point.iter().all(|share| (0.0..=1.0).contains(share))
    }
}

// Written out because derives would ask the same of `T`.
impl<T> Clone for Space<T> {
    fn clone(&self) -> Self {
        Self {
            axes: self.axes.clone(),
            spawner: self.spawner.clone(),
            origin: self.origin.clone(),
            free: self.free.clone(),
            build: self.build.clone(),
            requirements: self.requirements.clone(),
        }
    }
}

impl<T> fmt::Debug for Space<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Space").field("axes", &self.axes().collect::<Vec<_>>()).finish_non_exhaustive()
    }
}
