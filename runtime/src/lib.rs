//! Game NPC behaviour: statecharts compiled to plain `match` code, and varied by seed.
//!
//! [`statechart!`] declares a behaviour, and [`variants!`] assembles behaviours into an NPC that
//! differs from seed to seed. [`Step`] runs either.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `std` (default) | `alloc` |
//! | `alloc` | `Crowd`, `Pool`, `Roster`, `Tuning`, `Wiring`, diagrams, recorded traces, `status`, casting and `explain` |
//! | `serde` | saves, and stored genes |
//! | `rand` | `Npc::from_rng` |
//! | `toml` | `Tuning::from_toml` |
//! | `scxml` | charts from SCXML files |
//! | `rayon` | parallel crowds |
//! | `hot` | in debug builds, charts that change while the game runs |
//!
//! No feature changes a result.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Every function in `diagram`, `embedded`, `outline`, `status`, `trace`, `tuning` and `wiring` is generic or
// `#[inline]`, so that only a game that calls it compiles it. Otherwise those modules, which many
// games never use, would take more than half of this crate's build time.
mod chart;
mod composition;
#[cfg(feature = "alloc")]
pub mod crowd;
#[cfg(feature = "alloc")]
pub mod diagram;
pub mod difficulty;
mod draw;
mod editor;
#[cfg(feature = "alloc")]
mod embedded;
mod error;
mod features;
pub mod fuzzy;
mod host;
#[cfg(feature = "hot")]
mod hot;
mod machine;
mod mix;
pub mod neural;
mod npc;
#[cfg(feature = "alloc")]
pub mod outline;
mod pace;
#[cfg(feature = "alloc")]
mod pool;
mod random;
#[cfg(feature = "std")]
mod reload;
pub mod rules;
#[cfg(feature = "serde")]
pub mod save;
mod state;
#[cfg(feature = "alloc")]
pub mod status;
pub mod steering;
mod time;
pub mod trace;
#[cfg(feature = "alloc")]
pub mod tuning;
mod vocabulary;
#[cfg(feature = "alloc")]
pub mod wiring;

pub use chart::any::Chart;
#[cfg(feature = "alloc")]
pub use crowd::Crowd;
pub use draw::{Bounds, Distribution, Gene, GeneInfo, GeneKind, SpawnError, SpawnErrorKind};
pub use error::{Place, StepError, StepErrorKind};
pub use host::Host;
pub use machine::{Ending, Machine, NoEvents, Step};
pub use npc::{Genes, Npc, Population, SlotInfo, Spawner};
pub use pace::{Pace, Pacer};
#[cfg(feature = "alloc")]
pub use pool::Pool;
pub use state::{AnyState, StateId};
pub use time::Nanos;
#[cfg(feature = "alloc")]
pub use tuning::Tuning;
pub use vocabulary::Vocabulary;

/// The macros, and the traits whose methods run what they generate.
///
/// The methods stay in scope in a game that has its own `Npc`, `Machine` or `Step`:
///
/// ```
/// use walkon::prelude::*;
///
/// struct Step;
/// statechart! { chart Door { state Shut {} } }
/// Door::new().start(&mut ())?;
/// # Ok::<(), walkon::StepError>(())
/// ```
pub mod prelude {
    pub use crate::{Chart as _, Machine as _, Npc as _, Step as _};
    pub use crate::{Machine, Npc, Step, fuzzy, statechart, variants};
}

/// Compiles hierarchical, orthogonal statecharts into plain Rust types.
///
/// The language is described in `docs/statechart.md`, and [`Step`] has the ways to run a chart.
///
/// ```
/// use core::time::Duration;
/// use walkon::prelude::*;
///
/// statechart! {
///     chart Torch {
///         context fuel: u32;
///         events Event { Strike }
///         state Out { on Strike if *fuel > 0 => Lit; }
///         state Lit {
///             every 1s => { *fuel -= 1; }
///             when *fuel == 0 => Out;
///         }
///     }
/// }
///
/// let (mut torch, mut fuel) = (Torch::new(), 3);
/// torch.dispatch(&mut fuel, &Event::Strike)?;
/// torch.tick(&mut fuel, Duration::from_secs(10))?;
/// assert_eq!((torch.state(), fuel), (Some(TorchState::Out), 0));
/// # Ok::<(), walkon::StepError>(())
/// ```
#[macro_export]
macro_rules! statechart {
    ($($input:tt)*) => { $crate::__private::statechart! { $crate [] $($input)* } };
}

/// Declares an NPC: its parameters, its components, and how they vary from seed to seed.
///
/// The language is described in `docs/variants.md`, and [`Npc`] has the ways to spawn.
///
/// ```
/// use walkon::prelude::*;
///
/// statechart! {
///     chart Eyes {
///         let range: f32 = 30.0;
///         state Open { after 4s => Blinking; }
///         state Blinking { after 100ms => Open; }
///     }
/// }
///
/// variants! {
///     npc Guard {
///         params { sight: f32 in 20.0..=60.0 ~ normal(40.0, 8.0); }
///         components { eyes: Eyes { range: sight }; }
///
///         #[weight(9)] variant Regular {}
///         #[weight(1)] variant Lookout { set sight in 80.0..=120.0; }
///     }
/// }
///
/// let lookout = Guard::spawn_as(GuardVariant::Lookout, 7, 4711)?;
/// assert!(lookout.eyes().data().range >= 80.0);
/// # Ok::<(), walkon::SpawnError>(())
/// ```
#[macro_export]
macro_rules! variants {
    ($($input:tt)*) => { $crate::__private::variants! { $crate [] $($input)* } };
}

/// What generated code needs. It is not part of the API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use walkon_macros::fuzzy;
    #[cfg(all(feature = "hot", debug_assertions))]
    pub use walkon_macros::{hot_statechart as statechart, hot_variants as variants};
    #[cfg(not(all(feature = "hot", debug_assertions)))]
    pub use walkon_macros::{statechart, variants};

    /// How changed sources reach a running game.
    #[cfg(feature = "std")]
    pub mod reload {
        pub use crate::reload::*;
    }

    /// What a chart that can be reloaded calls.
    #[cfg(feature = "hot")]
    pub mod hot {
        pub use crate::hot::*;
    }

    /// What rust-analyzer sees.
    pub mod editor {
        pub use crate::editor::*;
    }

    /// What `fuzzy!` calls.
    pub mod fuzzy {
        pub use crate::fuzzy::support::*;
    }

    /// What the saves of charts and NPCs call.
    #[cfg(feature = "serde")]
    pub mod save {
        pub use crate::save::support::*;
    }

    /// What `Step::status` and `walkon-live` call.
    #[cfg(feature = "alloc")]
    pub mod status {
        pub use crate::status::lines::{Line, Style};
        pub use crate::status::support::*;
    }

    pub use crate::__walkon_if_alloc as if_alloc;
    pub use crate::__walkon_if_serde as if_serde;
    pub use crate::chart::*;
    pub use crate::host::detail::Detail;
    pub use crate::machine::copy::Original;
    pub use crate::machine::poll::{Found, Polled};
    pub use crate::machine::survey::{IfNpc, Survey};
    pub use crate::machine::values::{Label, Walker, walk_component, walker_if_asked};
    pub use crate::mix::mix;
    pub use crate::npc::support as npc;
    #[cfg(feature = "alloc")]
    pub use crate::pool::{Deed, Request, Search};
    pub use crate::random::{Number, Stream};
    pub use crate::state::{Node, NodeKind};
}
