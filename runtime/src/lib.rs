//! Game NPC behaviour: statecharts compiled to plain `match` code, and varied by seed.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod chart;
mod draw;
mod error;
mod host;
mod machine;
mod npc;
mod random;
mod time;

pub use draw::{
    Bounds, Distribution, Gene, GeneInfo, GeneKind, Genes, Population, SpawnError, SpawnErrorKind,
};
pub use error::{Place, StepError, StepErrorKind};
pub use host::Host;
pub use machine::{Machine, NoEvents, Step};
pub use npc::Npc;
pub use time::Nanos;

/// The macros, and the traits whose methods run what they generate.
pub mod prelude {
    pub use crate::{Machine, Npc, Step, statechart, variants};
}

/// Compiles hierarchical, orthogonal statecharts into plain Rust types.
#[macro_export]
macro_rules! statechart {
    ($($input:tt)*) => { $crate::__private::statechart! { $crate [] $($input)* } };
}

/// Declares an NPC: its parameters, its components, and how they vary from seed to seed.
#[macro_export]
macro_rules! variants {
    ($($input:tt)*) => { $crate::__private::variants! { $crate [] $($input)* } };
}

/// What generated code needs. It is not part of the API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use walkon_macros::{statechart, variants};

    pub use crate::chart::*;
    pub use crate::npc::support as npc;
    pub use crate::random::{Number, Stream};
}
