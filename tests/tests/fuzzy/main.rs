//! Fuzzy rules, alone and in charts.

mod centroid;
mod errors;
mod hysteresis;
mod language;
mod npcs;
mod tipping;
