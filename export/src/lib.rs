//! Runs walkon's NPCs from C, C++, C#, Python and TypeScript.
//!
//! [`export!`] puts NPCs and charts behind one C interface, in a `cdylib`, a static library or WebAssembly.
//! `cargo walkon bind` then writes a typed wrapper for the host's language.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use walkon_export::{Events, Plain};
//!
//! #[derive(Plain)]
//! #[repr(C)]
//! pub struct Senses { pub distance: f32 }
//!
//! #[derive(Events)]
//! pub enum Event { Bark { loudness: u8 } }
//!
//! walkon::statechart! {
//!     #[derive(Serialize, Deserialize)]
//!     pub chart Dog {
//!         context senses: Senses;
//!         events Event;
//!         state Dozing { when senses.distance < 5.0 => Awake { emit!(Bark { loudness: 9 }); } }
//!         state Awake { after 10s => Dozing; }
//!     }
//! }
//!
//! walkon_export::export! { chart Dog { senses Senses; } }
//! ```

mod crowd;
mod error;
mod events;
mod exported;
mod ffi;
mod handles;
mod library;
mod plain;
mod save;
mod schema;

pub use error::Error;
pub use events::Events;
pub use plain::Plain;
pub use save::{load, save};
/// Exports NPCs and charts. A library has one call, which may name several.
///
/// ```text
/// export! {
///     /// These docs reach the wrappers.
///     npc Guard {
///         senses Senses;
///         shared Town;
///         context |key, senses, town| Cx { me: key, senses, beds: &mut town.beds };
///         release |town| town.beds.release_everyone();
///         params { sight, patience }
///     }
///     chart Door { senses Latch; }
/// }
/// ```
///
/// | Line | Meaning |
/// | --- | --- |
/// | `senses` | The [`Plain`] struct of which the host passes one for each member. It is the only line that is required. |
/// | `shared` | One value for a whole crowd, such as its pools. It starts as its `Default`, and is saved with the crowd. |
/// | `context` | Makes a member's context from its `Key`, `&mut` its senses and `&mut` the shared value. Without it, the senses are the context. |
/// | `release` | Empties every pool in the shared value. The host's `reclaim` needs it. |
/// | `params` | The parameters of an NPC, or the data of a chart, that the host can read |
///
/// The type must derive `Serialize` and `Deserialize`, and its event enum [`Events`].
pub use walkon_export_macros::export;
pub use walkon_export_macros::{Events, Plain};

/// What generated code and `cargo walkon bind` need. It is not part of the API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use walkon::crowd::{Outcome, Played, Turn};
    pub use walkon::{Crowd, Machine, Step};

    pub use crate::error::Status;
    pub use crate::events::{Cursor, Value, events, variant};
    pub use crate::exported::{Exported, FromChart, FromNpc, Lent, Params};
    #[cfg(feature = "bind")]
    pub use crate::ffi::read_schema;
    pub use crate::library::{Kind, Library};
    pub use crate::plain::Number;
    pub use crate::schema::*;
}
