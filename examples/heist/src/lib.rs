//! A thief in a town at night. [`charts`] has all the behaviour, and [`world`] is the game around it.

pub mod charts;
pub mod replay;
pub mod world;
