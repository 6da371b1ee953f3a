//! Links a running game to the Live mode of `cargo walkon open`. `docs/live.md` is the manual.
//!
//! A game has one [`Link`], and a [`Probe`] for each crowd. Without debug assertions both are empty
//! types, and none of the link is in the program.
//!
//! ```
//! use core::time::Duration;
//! use walkon::{Crowd, crowd::Outcome, prelude::*};
//! use walkon_live::Link;
//!
//! statechart! {
//!     #[derive(Clone)]
//!     chart Hen {
//!         context eggs: u32;
//!         state Pecking { after 20s..40s => Laying; }
//!         state Laying { after 3s => Pecking { *eggs += 1; } }
//!     }
//! }
//!
//! let mut hens: Crowd<Hen> = (0..100).map(|seed| Hen::new().seeded(seed)).collect();
//! let (mut eggs, mut outcome, dt) = (0, Outcome::new(), Duration::from_millis(100));
//! let link = Link::new();
//! let probe = link.probe("hens");
//!
//! for _ in 0..500 {
//!     if link.frame(dt) {
//!         hens.tick(dt, &mut outcome, |key, turn| probe.play(key, turn, &mut eggs));
//!     }
//!     probe.serve(&mut hens, &mut outcome, |_, visit| visit.play(&mut eggs));
//! }
//! assert!(eggs >= 100);
//! ```

mod crowd;
mod debug_only;
mod group;
mod hub;
mod link;
mod probe;
mod reloading;
mod report;
mod request;
mod values;
mod wire;

pub use crowd::{Visit, Visited};
pub use link::Link;
pub use probe::Probe;

/// What `bevy_walkon` needs. It is not part of the API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use crate::debug_only::IS_ON;
    pub use crate::group::{Members, Tap};
}

/// The link's data stay usable after a panic in the game's code, so poisoning is ignored.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
