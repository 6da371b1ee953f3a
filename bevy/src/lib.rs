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
//! | Feature | Adds |
//! | --- | --- |
//! | `serde` | serde's traits for an [`Actor`] and a [`Pace`] |
//! | `reflect` | Saving with the world, `MapEntities`, and an overview for entity inspectors |
//! | `assets` | Tuning files as assets |
//! | `live` | A plugin that links a debug build to the workbench, `cargo walkon open` |
//! | `hot` | `live`, and walkon's own `hot`: a debug build reloads the charts that are saved |

mod actor;
mod commands;
mod foremost;
mod inbox;
mod leaving;
#[cfg(feature = "live")]
mod live;
mod marker;
mod messages;
mod outbox;
#[cfg(feature = "reflect")]
mod overview;
mod pace;
mod plugin;
mod pool;
#[cfg(feature = "reflect")]
mod reflect;
mod sets;
mod sleep;
mod stage;
mod tick;
mod time_check;
#[cfg(feature = "assets")]
mod tuning;
mod turn;

use bevy_ecs::prelude::{Insert, On, Remove};
include!(concat!(env!("CARGO_MANIFEST_DIR"), "/version.rs"));

pub use actor::{Actor, Playable};
pub use commands::{ActorCommands, Dispatch};
pub use inbox::Inbox;
#[cfg(feature = "live")]
pub use live::{LivePlugin, Picked};
pub use messages::{Emitted, OffStage, SpawnFailed, StateChange, StepFailed};
#[cfg(feature = "reflect")]
pub use overview::Overview;
pub use pace::Pace;
pub use plugin::WalkonPlugin;
pub use sets::WalkonSystems;
pub use stage::Stage;
#[cfg(feature = "assets")]
pub use tuning::Tuned;
pub use turn::{Played, Turn};

/// What most games use. It goes with `walkon::prelude`.
pub mod prelude {
    #[cfg(feature = "live")]
    pub use crate::LivePlugin;
    pub use crate::{
        Actor, ActorCommands, Dispatch, Emitted, OffStage, Pace, SpawnFailed, Stage, StateChange, StepFailed,
        WalkonPlugin, WalkonSystems,
    };
}
