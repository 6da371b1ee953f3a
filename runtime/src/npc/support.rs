//! What the code that `variants!` generates refers to.

pub use super::change::{change, rerun, restart, stop};
pub use super::claims::{reclaim, stop_waiting};
pub use super::clock::{
    awaits_step, awaits_tick, ending, has_stopwatch, is_advancing, is_finished, is_polling, next_due, place,
    resume, time_left,
};
pub use super::components::{Components, Inspector, Silent, Started, Visit, Visitor};
pub use super::info::slot_info;
pub use super::making::{Parameterised, Plain};
pub use super::mapping::{Heard, Mapping};
pub use super::parts::{Mention, Part};
pub use super::poll::{Asked, first_guards, polled};
#[cfg(all(feature = "hot", debug_assertions))]
pub use super::reload::{Literal, Numbers, Reloaded, Role, carry_over, reloaded, started_since_reload};
pub use super::routing::{advance, dispatch, dispatch_all, fire, offer, start, update};
pub use super::spawn::{Draws, Pick};
pub use super::states::{for_each_state, is_in};
use crate::Machine;
pub use crate::composition::{Composition, Filling, Link, Links, Occupant};
pub use crate::draw::count::Count;
pub use crate::draw::datum::Tune;
pub use crate::draw::distribution::{LogUniform, Normal, Real, Triangular};
pub use crate::draw::gene::gene_info;
pub use crate::draw::given::{GivenValues, Show};
pub use crate::draw::key::{Key, NameHash};
pub use crate::draw::lineage::Lineage;
pub use crate::draw::order::Seat;
pub use crate::draw::range::Interval;
pub use crate::draw::source::{Site, Source};
pub use crate::draw::tunable::{Amount, RangeSetting, Shape, Tunable, TunableKind};
pub use crate::draw::typed::{Report, TypeOf, Typed, typed_by};
pub use crate::machine::poll::{Found, Polled};
pub use crate::machine::survey::IfNpc;

impl Occupant {
    /// Describes the component type `M`.
    #[must_use]
    pub const fn of<M: Machine>(name: &'static str, links: Links) -> Self {
        Self { name, vocabulary: M::VOCABULARY, event_type: core::any::type_name::<M::Event>, links }
    }
}
