//! A tank's mind: eight layers of statecharts that talk by [`Event`]s.
//!
//! What the tank senses flows down the layers, in the order of this table, and reaches its controls in the
//! same tick. [`Tank`] puts the charts together, and says how one tank differs from the next.
//!
//! | Layer | Turns | Into |
//! | --- | --- | --- |
//! | [`sensors`] | the world | readings |
//! | [`analysers`] | several readings | a chance to shoot |
//! | [`memorisers`] | readings | knowledge that outlasts them |
//! | [`strategy`] | knowledge | a goal |
//! | [`tactics`] | a goal | waypoints and targets |
//! | [`executors`] | waypoints and targets | movements |
//! | [`coordinators`] | movements that interfere | ones that do not |
//! | [`actuators`] | movements | the controls |

pub mod actuators;
pub mod analysers;
pub mod coordinators;
mod event;
pub mod executors;
mod genes;
mod geometry;
pub mod memorisers;
pub mod quirks;
mod route;
pub mod sensors;
pub mod strategy;
pub mod tactics;
mod tank;

pub use event::Event;
pub use genes::{Variation, default_genes, default_tank};
pub use tank::*;
