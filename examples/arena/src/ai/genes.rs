//! The default tank, and the three ways in which another can differ from it.

use walkon::prelude::*;
use walkon::{Gene, GeneInfo, GeneKind, Genes};

use super::Tank;

/// The components of the default tank.
const STANDARD: [&str; 4] =
    ["variant.Complete", "pilot.Veteran", "explore_planner.Roamer", "coordinator.Stabiliser"];

/// What a gene of a [`Tank`] varies.
///
/// ```
/// use arena::ai::{Tank, Variation, default_tank};
/// use walkon::prelude::*;
///
/// // A tank that differs from the default one by its parameters alone.
/// let mut genes = Tank::genes(7, 0)?;
/// Variation::Component.hold(&mut genes);
/// Variation::Edit.hold(&mut genes);
/// let tank = Tank::from_genes(&genes)?;
/// assert_eq!(tank.pilot().name(), "Veteran");
/// assert_ne!(tank.params(), default_tank(7, 0).params());
/// # Ok::<(), walkon::SpawnError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variation {
    /// A number, with a bare name: `lead`.
    Parameter,
    /// A choice of components, with a capital after the dot: `pilot.Berserker`.
    Component,
    /// A chart edit, with a small letter after the dot: `attack_planner.jinks`.
    Edit,
}

impl Variation {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Parameter, Self::Component, Self::Edit];

    /// What `gene` varies.
    pub fn of(gene: &GeneInfo) -> Self {
        match gene.kind() {
            GeneKind::Alternative => Self::Component,
            GeneKind::Chance => Self::Edit,
            _ => Self::Parameter,
        }
    }

    /// Sets every gene of this kind as the default tank has it.
    pub fn hold(self, genes: &mut Genes<Tank>) {
        for (info, gene) in
            Tank::GENES.iter().zip(genes.as_mut_slice()).filter(|(info, _)| Self::of(info) == self)
        {
            *gene = match self {
                Self::Parameter => Gene::new(0.5),
                Self::Component if STANDARD.contains(&info.name()) => Gene::MIN,
                Self::Component | Self::Edit => Gene::MAX,
            };
        }
    }
}

/// The genes of [`default_tank`].
pub fn default_genes(seed: u64, index: u64) -> Genes<Tank> {
    let mut genes = Tank::genes(seed, index).expect("no range of a tank can be empty");
    Variation::ALL.iter().for_each(|variation| variation.hold(&mut genes));
    genes
}

/// The tank that others are measured against: the median of each parameter, both radars, a `Veteran` pilot
/// and no chart edit. `seed` and `index` set only its random streams.
pub fn default_tank(seed: u64, index: u64) -> Tank {
    Tank::from_genes(&default_genes(seed, index)).expect("no range of a tank can be empty")
}
