//! Steering behaviours, after Craig Reynolds, in the game's own 2D or 3D vector type.
//!
//! Each behaviour is a method of [`Vehicle`] that returns a force. [`Vehicle::blend`] and
//! [`Vehicle::prioritise`] make one force of several, and [`Vehicle::apply`] moves by it.
//!
//! ```
//! use core::time::Duration;
//! use walkon::steering::Vehicle;
//!
//! let (well, rocks) = ([20.0, 0.0], [([10.0, 0.0], 2.0)]);
//! let mut goat = Vehicle::new([0.0, 0.0]).with_max_speed(4.0).with_radius(0.5);
//! for _ in 0..600 {
//!     let force = goat.prioritise([goat.avoid(rocks), goat.arrive(well)]);
//!     goat.apply(force, Duration::from_millis(20));
//! }
//! assert!((goat.position[0] - 20.0).abs() < 0.01);
//! ```
//!
//! Nothing here allocates, panics or returns a number that is not finite, and results are the same
//! on every platform. `docs/steering.md` has the rules.

mod avoid;
mod chase;
mod flock;
mod route;
#[cfg(feature = "serde")]
mod save;
mod vector;
mod vehicle;
mod wander;

pub use route::Route;
pub use vector::Vector;
pub use vehicle::Vehicle;
pub use wander::Wander;
