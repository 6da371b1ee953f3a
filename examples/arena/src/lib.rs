//! A deterministic tank game whose whole AI is written in walkon.

pub mod ai;
pub mod game;
pub mod play;
pub mod style;
pub mod trial;
pub mod world;

#[cfg(doctest)]
#[doc = include_str!("../docs/ai.md")]
struct Manual;
