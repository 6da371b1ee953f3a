//! A deterministic tank game whose whole AI is written in walkon.

pub mod play;
pub mod world;
