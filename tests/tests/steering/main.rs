//! Steering: single forces, whole journeys, bad numbers, and life inside charts and saves.

mod avoid;
mod chase;
mod extremes;
mod flock;
mod npcs;
mod route;
mod saves;
mod support;
mod vehicle;
mod wander;
