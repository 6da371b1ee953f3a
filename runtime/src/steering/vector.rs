//! The game's vectors, and the arithmetic that is done on them.

use core::array::from_fn;
use core::ops::{Add, Mul, Sub};

/// Any type that converts to and from `[f32; N]`: arrays, and the vectors of glam, mint and nalgebra.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a vector of {N} `f32`s",
    note = "it must be `Copy`, and convert to and from `[f32; {N}]`",
    note = "`Vehicle<V>` is 2D; in 3D, write `Vehicle<V, 3>`"
)]
pub trait Vector<const N: usize>: Copy + From<[f32; N]> + Into<[f32; N]> {}

#[diagnostic::do_not_recommend]
impl<V: Copy + From<[f32; N]> + Into<[f32; N]>, const N: usize> Vector<N> for V {}

/// The nearest finite `f32`, or zero for NaN.
pub(super) fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) }
}

/// A size or a limit: finite, and not below zero.
pub(super) fn amount(number: f32) -> f64 {
    if number > 0.0 { finite(number).into() } else { 0.0 }
}

/// A vector in `f64`, where the square of an `f32` neither overflows nor vanishes.
#[derive(Clone, Copy)]
pub(super) struct Wide<const N: usize>(pub [f64; N]);

impl<const N: usize> Wide<N> {
    pub const ZERO: Self = Self([0.0; N]);

    /// `None` unless every coordinate is finite.
    pub fn checked(vector: impl Vector<N>) -> Option<Self> {
        let coordinates: [f32; N] = vector.into();
        coordinates.iter().all(|x| x.is_finite()).then(|| Self(coordinates.map(f64::from)))
    }

    pub fn repaired(vector: impl Vector<N>) -> Self {
        Self(vector.into().map(|x| finite(x).into()))
    }

    pub fn narrow<V: Vector<N>>(self) -> V {
        // Adding zero drops the sign of a zero, which `min` and `max` leave to the platform.
        self.0.map(|x| finite(x as f32) + 0.0).into()
    }

    pub fn axis(index: usize) -> Self {
        Self(from_fn(|axis| if axis == index { 1.0 } else { 0.0 }))
    }

    pub fn dot(self, other: Self) -> f64 {
        (0..N).map(|axis| self.0[axis] * other.0[axis]).sum()
    }

    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The unit vector, if there is one.
    pub fn direction(self) -> Option<Self> {
        let length = self.length();
        length.is_normal().then(|| self * (1.0 / length))
    }

    /// Zero stays zero.
    pub fn with_length(self, length: f64) -> Self {
        self.direction().map_or(Self::ZERO, |direction| direction * length)
    }

    pub fn truncated(self, limit: f64) -> Self {
        if self.dot(self) <= limit * limit { self } else { self.with_length(limit) }
    }

    /// The part at right angles to a unit vector.
    pub fn across(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }

    /// A unit vector at right angles to this one. It is opposite for the opposite vector, so two
    /// vehicles that meet head-on step to different sides.
    pub fn sideways(self) -> Self {
        // Turning about the second axis keeps to the ground of a Y-up world.
        let turned = |a: usize, b: usize| {
            let part = |axis| self.0.get(axis).copied().unwrap_or(0.0);
            (Self::axis(b) * part(a) - Self::axis(a) * part(b)).direction()
        };
        (1..N).rev().find_map(|axis| turned(0, axis)).unwrap_or(Self::ZERO)
    }
}

impl<const N: usize> Add for Wide<N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl<const N: usize> Sub for Wide<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}

impl<const N: usize> Mul<f64> for Wide<N> {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|x| x * factor))
    }
}
