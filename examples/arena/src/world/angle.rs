//! Angles, in radians. 0 points along +x, and they grow towards +y: clockwise on screen, a right turn.
//!
//! glam's own trigonometry calls the platform's, which differs between systems. These use `libm`.

use glam::Vec2;
use std::f32::consts::{PI, TAU};

/// The unit vector that points along `angle`.
pub fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// The angle that `vector` points along.
pub fn of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

/// The same angle in `-PI..=PI`. `wrap(to - from)` is the shortest turn.
pub fn wrap(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { libm::remainderf(angle, TAU) }
}
