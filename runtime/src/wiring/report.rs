//! The wiring report, and how it reads.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::search;
use crate::Npc;

/// The events that dangle in some configuration of an NPC. It needs the `alloc` feature.
///
/// ```
/// use walkon::wiring::Wiring;
/// use walkon::prelude::*;
///
/// statechart! {
///     chart Brain {
///         events Event { Sighted, Shoot }
///         on Sighted => { emit!(Shoot); }
///     }
/// }
///
/// variants! {
///     npc Turret {
///         events Event;
///         inputs Sighted;
///         outputs Shoot;
///         components { brain: Brain; }
///     }
/// }
///
/// let wiring = Wiring::of::<Turret>();
/// assert!(wiring.gaps().is_empty(), "{wiring}");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wiring {
    npc: &'static str,
    variant_count: usize,
    gaps: Vec<Gap>,
    unknowns: Vec<(&'static str, &'static str)>,
}

/// An event of one component that has no partner, and the configurations in which it has none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// Which end is missing.
    pub kind: GapKind,
    /// The event, as the component calls it.
    pub event: &'static str,
    /// What the rest of the NPC calls it. Empty if the component's mapping has no rule for it.
    pub npc_events: Vec<&'static str>,
    /// The slot of the component.
    pub slot: &'static str,
    /// The component, as its slot calls it.
    pub component: &'static str,
    /// The variants that can have the gap.
    pub variants: Vec<&'static str>,
    /// They have it when all of these hold. Other slots make no difference.
    pub when: Vec<Occupancy>,
}

/// Which end of an event is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GapKind {
    /// The component hears it, but no other emits it, and it is not among the NPC's `inputs`.
    NeverEmitted,
    /// The component emits it, but no other hears it, and it is not among the NPC's `outputs`.
    NeverHeard,
}

/// A condition on what a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occupancy {
    /// The slot.
    pub slot: &'static str,
    /// The components that meet the condition.
    pub components: Vec<&'static str>,
    /// Whether an empty slot meets it too.
    pub or_empty: bool,
}

impl Wiring {
    /// The report for `N`.
    #[must_use]
    pub fn of<N: Npc>() -> Self {
        let (gaps, unknowns) = (search::gaps(&N::COMPOSITION), search::unknowns(&N::COMPOSITION));
        Self { npc: N::NAME, variant_count: N::VARIANTS.len(), gaps, unknowns }
    }

    /// The gaps, by the first variant that has each, and then by slot.
    #[must_use]
    #[inline]
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// The slot and name of each component that does not name all its events, and so may hide gaps.
    #[must_use]
    #[inline]
    pub fn unknowns(&self) -> &[(&'static str, &'static str)] {
        &self.unknowns
    }
}

impl Gap {
    /// Whether the two differ in their variants at most.
    #[inline]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let subject = |gap: &Self| (gap.kind, gap.event, gap.slot, gap.component);
        subject(self) == subject(other) && self.npc_events == other.npc_events && self.when == other.when
    }
}

impl Display for Wiring {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.gaps.len() {
            0 => write!(f, "{} has no gaps in its wiring", self.npc)?,
            1 => write!(f, "{} has 1 gap in its wiring", self.npc)?,
            count => write!(f, "{} has {count} gaps in its wiring", self.npc)?,
        }
        for gap in &self.gaps {
            write!(f, "\n- {gap}")?;
            if gap.variants.len() < self.variant_count {
                write!(f, ", in {}", gap.variants.join(" and "))?;
            }
        }
        self.unknowns.iter().try_for_each(|(slot, component)| {
            write!(f, "\nnote: {slot} ({component}) does not name all its events, which may hide gaps")
        })
    }
}

/// One line, without the variants.
impl Display for Gap {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { event, slot, component, .. } = self;
        let (does, mapped, lacks, rule) = match self.kind {
            GapKind::NeverEmitted => ("hears", "from", "emits", "in"),
            GapKind::NeverHeard => ("emits", "as", "hears", "out"),
        };
        write!(f, "{slot} ({component}) {does} {event}")?;
        if self.npc_events.is_empty() {
            return write!(f, ", for which its mapping has no `{rule}` rule");
        }
        if self.npc_events != [*event] {
            write!(f, " {mapped} {}", self.npc_events.join(" or "))?;
        }
        write!(f, ", which nothing {lacks}")?;
        for (index, occupancy) in self.when.iter().enumerate() {
            write!(f, " {} {occupancy}", if index == 0 { "when" } else { "and" })?;
        }
        Ok(())
    }
}

impl Display for Occupancy {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let options: Vec<_> =
            self.components.iter().copied().chain(self.or_empty.then_some("empty")).collect();
        write!(f, "{} is {}", self.slot, options.join(" or "))
    }
}
