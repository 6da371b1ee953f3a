//! The ways in which a save can fail to fit the current code.

use core::fmt;

use super::wire::Name;

/// The way in which a save does not fit the current code. Each variant also says how a lenient load repairs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MisfitKind {
    /// A state that was active no longer exists. Its parent starts afresh.
    StateGone,
    /// A state that a history remembered no longer exists. The history forgets it.
    RememberedStateGone,
    /// A state cannot be active together with the others in the save. That state is left inactive.
    StateInConflict,
    /// A state lacks an active child or region, though the chart is unchanged. The missing part starts afresh.
    StateIncomplete,
    /// A state lacks an argument, or data that only entering it can make. Its parent starts afresh.
    DataMissing,
    /// A state that is not active has a timer. The timer is dropped.
    StateInactive,
    /// The NPC's variant no longer exists. The NPC gets the variant that it would be spawned with now.
    VariantGone,
    /// A slot can no longer hold its saved component. The slot is filled as it would be at a spawn.
    ComponentGone,
    /// A stored gene no longer exists. It is dropped.
    GeneGone,
    /// The genes were stored for an NPC type with another name. The genes whose names match are used.
    OtherNpc,
    /// A parameter's saved value is no longer in its list. The parameter gets the value that a spawn would give it.
    ElementGone,
}

/// A part of a save that does not fit the current code.
///
/// A plain load fails with this as its message. A [`Lenient`](crate::save::Lenient) load repairs the
/// part, as each [`MisfitKind`] says, and reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit {
    kind: MisfitKind,
    machine: &'static str,
    slot: Option<&'static str>,
    name: Name,
}

impl Misfit {
    /// What does not fit.
    #[must_use]
    pub fn kind(&self) -> MisfitKind {
        self.kind
    }

    /// The name of the chart or NPC that the save does not fit.
    #[must_use]
    pub fn machine(&self) -> &'static str {
        self.machine
    }

    /// The NPC's slot in which the misfit was found, if any.
    #[must_use]
    pub fn slot(&self) -> Option<&'static str> {
        self.slot
    }

    /// The state, variant, component, parameter, gene or NPC in question, cut to 56 bytes.
    #[must_use]
    pub fn name(&self) -> &str {
        self.name.as_str()
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { machine, name, .. } = self;
        write!(f, "the save does not fit `{machine}`")?;
        if let Some(slot) = self.slot {
            write!(f, " (slot `{slot}`)")?;
        }
        match self.kind {
            MisfitKind::StateGone => write!(
                f,
                ": its active state `{name}` no longer exists; if it was renamed, add `#[was({name})]`"
            ),
            MisfitKind::RememberedStateGone => write!(
                f,
                ": a history remembers `{name}`, which no longer exists; if it was renamed, add `#[was({name})]`"
            ),
            MisfitKind::StateInConflict => {
                write!(f, ": `{name}` cannot be active together with its other states")
            }
            MisfitKind::StateIncomplete => write!(f, ": it does not say what is active inside `{name}`"),
            MisfitKind::DataMissing => {
                write!(f, ": it lacks arguments or data of `{name}` that only entering can give")
            }
            MisfitKind::StateInactive => {
                write!(f, ": it has a timer of `{name}`, which is not active")
            }
            MisfitKind::VariantGone => {
                write!(f, ": its variant `{name}` no longer exists; if it was renamed, add `#[was({name})]`")
            }
            MisfitKind::ComponentGone => write!(
                f,
                ": the slot can no longer hold a `{name}`; if it was renamed, add `#[was({name})]` to its alternative"
            ),
            MisfitKind::GeneGone => {
                write!(f, ": its gene `{name}` no longer exists; if it was renamed, add `#[was(..)]`")
            }
            MisfitKind::ElementGone => {
                write!(f, ": its `{name}` is no longer in the list; put it back, or load leniently")
            }
            MisfitKind::OtherNpc => write!(f, ": it holds the genes of `{name}`"),
        }
    }
}

impl core::error::Error for Misfit {}

/// What one load has repaired.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repairs {
    pub(crate) first: heapless::Vec<Misfit, 8>,
    pub(super) count: usize,
    /// The slot that is being read.
    pub(super) slot: Option<&'static str>,
}

impl Repairs {
    /// Whether what is being read is a component, which its NPC will complete.
    #[must_use]
    pub fn is_in_slot(&self) -> bool {
        self.slot.is_some()
    }

    pub(super) fn append(&mut self, later: Self) {
        self.count = self.count.saturating_add(later.count);
        let room = self.first.capacity() - self.first.len();
        self.first.extend(later.first.into_iter().take(room));
    }

    pub(super) fn note(&mut self, kind: MisfitKind, machine: &'static str, name: Name) {
        self.count = self.count.saturating_add(1);
        // Misfits beyond the first eight are only counted.
        self.first.push(Misfit { kind, machine, slot: self.slot, name }).ok();
    }
}
