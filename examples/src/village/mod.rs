//! A village of farmers, merchants and watchmen, strung along one road with a wolf at its end.
//!
//! A [`Villager`] has four layers, and events flow down them: [`senses`] notice, the [`mind`]
//! decides, the [`limbs`] move and talk, and a [`trade`] earns. Villagers share the weather and
//! the wolf but never affect each other, so any one of them can live its [`Day`] alone. Rules
//! give the mind its [`quirks`].
//!
//! ```
//! use walkon_examples::village::{Activity, Almanac, Day};
//!
//! let almanac = Almanac::new(1)?;
//! let mut day = Day::spawn(1, 4711)?;
//! day.live(&almanac, |_| {})?;
//! assert!(day.body.tally.minutes(Activity::Working) > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod day;
mod event;
pub mod limbs;
pub mod mind;
pub mod quirks;
pub mod senses;
pub mod trade;
mod villager;
pub mod world;

pub use body::{Activity, Body, Tally};
pub use day::Day;
pub use event::Event;
pub use villager::{Villager, VillagerNerve, VillagerParams, VillagerTrade, VillagerVariant};
pub use world::{Almanac, Outdoors};
