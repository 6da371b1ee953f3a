//! The benchmark workloads, each through walkon's macros, by hand, and through peer crates.
//!
//! Every contestant of a workload does the same work and must reach the same checksum.

pub mod build;
pub mod contested;
pub mod deep;
pub mod dispatch;
pub mod flat;
pub mod large;
pub mod orthogonal;
pub mod race;
pub mod spawn;
pub mod targets;
pub mod tasks;
pub mod threads;
pub mod town;
pub mod village;
