//! A crowd gives what a plain loop over its members would.

mod cast;
mod equivalence;
mod members;
mod pace;
mod pace_model;
mod polling;
