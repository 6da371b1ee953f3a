//! Loading a save into code that has changed since it was written. `docs/saves.md` is the manual.
//!
//! A chart or an NPC is saved by deriving serde's traits. Where a save no longer fits, a plain load fails with a
//! [`Misfit`], and a [`Lenient`] one repairs it.

// In every format a save consists of maps keyed by name, so that it does not depend on the order of declarations.
// Generated code supplies only tables of names and references to the user's values. In this module, a *patch* is any
// change to a chart or an NPC since the save was written.

pub(crate) mod chart;
mod component;
#[cfg(feature = "alloc")]
mod crowd;
pub(crate) mod dialect;
mod fields;
mod genes;
mod given;
mod inspect;
mod layout;
mod lenient;
mod listed;
mod misfit;
mod npc;
mod pace;
mod parameters;
mod picker;
mod placeholder;
#[cfg(feature = "alloc")]
mod pool;
#[cfg(feature = "alloc")]
mod roster;
mod row;
mod tag;
#[cfg(feature = "std")]
mod tuned;
pub(crate) mod wire;
mod word;

pub use lenient::Lenient;
pub use misfit::{Misfit, MisfitKind};

/// What generated code refers to.
pub(crate) mod support {
    pub use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub use super::chart::{
        ChartPlan, DonePlan, EventProbe, HistoryPlan, Image, MarkPlan, Restored, TimerPlan, TimerStart,
        read_chart, shape_of, write_chart,
    };
    pub use super::component::{Complete, Probe, require_saved};
    pub use super::fields::{FieldPlan, field};
    pub use super::given::{SavedGiven, params_source, read_params, write_params};
    pub use super::lenient::{Load, strictly};
    pub use super::listed::Listed;
    pub use super::misfit::Repairs;
    pub use super::npc::{NpcImage, NpcPlan, complete_npc, read_npc, write_npc};
    pub use super::parameters::{StandIn, lacks_parameter, stand_in};
    pub use super::placeholder::Placeholder;
    #[cfg(feature = "std")]
    pub use super::tuned::tune_loaded;

    /// Does nothing, since `Tuning::while_loading` needs `std`.
    #[cfg(not(feature = "std"))]
    #[inline]
    pub fn tune_loaded<C>(_: &mut C) {}
}
