//! Runs [`walkon`]'s statecharts and NPCs on Bevy entities.
//!
//! Add a [`WalkonPlugin`] for each type of machine, and put an [`Actor`] on an entity. If the
//! machine has a context, a system with a [`Stage`] lends it. `docs/bevy.md` is the manual.
//!
//! ```
//! use bevy_app::App;
//! use bevy_time::{TimePlugin, TimeUpdateStrategy};
//! use bevy_walkon::prelude::*;
//! use walkon::prelude::*;
//!
//! statechart! {
//!     chart Door {
//!         events DoorEvent { Push }
//!         state Shut { on Push => Open; }
//!         state Open { after 3s => Shut; }
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, WalkonPlugin::<Door>::default()));
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
//!
//! let door = app.world_mut().spawn(Actor::new(Door::new())).id();
//! app.world_mut().dispatch(door, DoorEvent::Push);
//! app.update();
//! assert!(app.world().get::<Actor<Door>>(door).unwrap().is_in(DoorStateId::Open));
//! ```
//!
//! The feature `serde` lets an [`Actor`] and a [`Pace`] be saved.

mod actor;
mod commands;
mod foremost;
mod inbox;
mod leaving;
mod marker;
mod messages;
mod outbox;
mod pace;
mod plugin;
mod pool;
mod sets;
mod stage;
mod time_check;
mod turn;

pub use actor::{Actor, Playable};
pub use commands::{ActorCommands, Dispatch};
pub use inbox::Inbox;
pub use messages::{Emitted, OffStage, SpawnFailed, StateChange, StepFailed};
pub use pace::Pace;
pub use plugin::WalkonPlugin;
pub use sets::WalkonSystems;
pub use stage::Stage;
pub use turn::{Played, Turn};

/// What most games use. It goes with `walkon::prelude`.
pub mod prelude {
    pub use crate::{
        Actor, ActorCommands, Dispatch, Emitted, OffStage, Pace, SpawnFailed, Stage, StateChange, StepFailed,
        WalkonPlugin, WalkonSystems,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
