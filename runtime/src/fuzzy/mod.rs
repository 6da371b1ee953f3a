//! Fuzzy rules: what [`fuzzy!`](crate::fuzzy!) can report, and hysteresis for acting on its results.
//!
//! A chart that switches state at one threshold flickers while a noisy value lies near it. A
//! [`Latch`] steadies a yes or no, and a [`Band`] a choice among several.

mod centroid;
mod error;
mod hysteresis;
mod set;
pub(crate) mod support;

pub use error::{FuzzyError, FuzzyErrorKind};
pub use hysteresis::{Band, Latch};

/// Declares fuzzy rules, as a plain struct with a method `infer`.
///
/// The language is described in `docs/fuzzy.md`.
///
/// ```
/// walkon::fuzzy! {
///     rules Morale {
///         let caution: f32 = 30.0;
///         input enemy { near: falling(10, self.caution), far: rising(10, self.caution) }
///         input ammo { low: falling(0, 8), full: rising(4, 12) }
///         output action in 0..=100 { retreat: falling(20, 60), attack: rising(40, 80) }
///
///         if enemy is far and ammo is full then attack;
///         if enemy is very near or ammo is low then retreat;
///     }
/// }
///
/// let verdict = Morale::default().infer(MoraleInputs { enemy: 25.0, ammo: 12 })?;
/// assert_eq!((verdict.action.attack, verdict.action.retreat), (0.75, 0.0625));
/// assert!(verdict.action.centroid()? > 70.0);
/// # Ok::<(), walkon::fuzzy::FuzzyError>(())
/// ```
#[macro_export]
macro_rules! fuzzy {
    ($($input:tt)*) => { $crate::__private::fuzzy! { $crate [] $($input)* } };
}
