//! What the code that `fuzzy!` generates calls.

use super::centroid::centroid;
pub use super::error::Names;
use super::error::{Fault, FuzzyError};
pub use super::set::Membership;
use super::set::{Set, are_sound};
use crate::random::Number;

/// Any primitive number, so that an input or a boundary needs no cast.
#[diagnostic::on_unimplemented(message = "a fuzzy input or boundary is a number, and `{Self}` is not")]
pub trait Crisp {
    /// The nearest `f64`.
    fn crisp(self) -> f64;
}

#[diagnostic::do_not_recommend]
impl<N: Number> Crisp for N {
    #[inline]
    fn crisp(self) -> f64 {
        self.to_f64()
    }
}

/// The degree of `value`, held within `range`, in each of an input's sets.
#[inline]
pub fn fuzzify<const N: usize>(
    names: &'static Names,
    range: Option<[f64; 2]>,
    shapes: [Membership; N],
    mut value: f64,
) -> Result<[f64; N], FuzzyError> {
    if value.is_nan() {
        return Err(FuzzyError { names, fault: Fault::NanInput });
    }
    if let Some(range) = range {
        let [low, high] = checked_range(names, range)?;
        value = value.clamp(low, high);
    }
    Ok(checked_sets(names, shapes)?.map(|set| set.degree(value)))
}

/// An output's range and sets, kept so that the centroid costs nothing until it is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Output<const N: usize> {
    names: &'static Names,
    range: [f64; 2],
    sets: [Set; N],
}

impl<const N: usize> Output<N> {
    /// Checks the boundaries.
    #[inline]
    pub fn new(names: &'static Names, range: [f64; 2], shapes: [Membership; N]) -> Result<Self, FuzzyError> {
        Ok(Self { names, range: checked_range(names, range)?, sets: checked_sets(names, shapes)? })
    }

    /// The centre of area of the sets, each clipped at its degree.
    pub fn centroid(&self, degrees: [f64; N]) -> Result<f64, FuzzyError> {
        // The degrees are public fields, which a game may have changed.
        let degrees = degrees.map(|degree| if degree > 0.0 { degree.min(1.0) } else { 0.0 });
        let clipped: [_; N] = core::array::from_fn(|index| (self.sets[index], degrees[index]));
        centroid(clipped, self.range).ok_or_else(|| {
            let fault = if fired(degrees) { Fault::OutsideRange(self.range) } else { Fault::NoRuleFired };
            FuzzyError { names: self.names, fault }
        })
    }
}

#[inline]
fn checked_range(names: &'static Names, range: [f64; 2]) -> Result<[f64; 2], FuzzyError> {
    are_sound(&range).then_some(range).ok_or(FuzzyError { names, fault: Fault::Range(range) })
}

#[inline]
fn checked_sets<const N: usize>(
    names: &'static Names,
    shapes: [Membership; N],
) -> Result<[Set; N], FuzzyError> {
    let mut sets = [Set::default(); N];
    for (index, shape) in shapes.into_iter().enumerate() {
        sets[index] = shape.checked().ok_or(FuzzyError { names, fault: Fault::Set(index, shape) })?;
    }
    Ok(sets)
}

/// Whether any of `degrees` is above 0.
#[inline]
#[must_use]
pub fn fired<const N: usize>(degrees: [f64; N]) -> bool {
    or(degrees) > 0.0
}

/// The least.
#[inline]
#[must_use]
pub fn and<const N: usize>(degrees: [f64; N]) -> f64 {
    degrees.into_iter().fold(1.0, f64::min)
}

/// The greatest.
#[inline]
#[must_use]
pub fn or<const N: usize>(degrees: [f64; N]) -> f64 {
    degrees.into_iter().fold(0.0, f64::max)
}

/// The complement.
#[inline]
#[must_use]
pub fn not(degree: f64) -> f64 {
    1.0 - degree
}

/// The square.
#[inline]
#[must_use]
pub fn very(degree: f64) -> f64 {
    degree * degree
}

/// The square root.
#[inline]
#[must_use]
pub fn somewhat(degree: f64) -> f64 {
    libm::sqrt(degree)
}
