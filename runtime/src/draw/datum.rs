//! How a tuning sets a chart's own data fields, through `dyn Any`, since the macros do not know their types.

use core::any::Any;

use super::range::Ranged;
use super::tunable::Amount;
use crate::Machine;

/// Repeats `$body` for each type that has ranges, as `$number`.
macro_rules! for_each_number {
    ($number:ident => $body:block) => {
        for_each_number!($number => $body
            f32, f64, core::time::Duration, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize)
    };
    ($number:ident => $body:block $($ty:ty),*) => { $({ type $number = $ty; $body })* };
}
#[cfg(feature = "alloc")]
pub(crate) use for_each_number;

/// A value for one field of chart data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Datum {
    /// A number or a time, which has been checked against the field's type.
    Number(Amount),
    /// A `bool`.
    Flag(bool),
}

impl Datum {
    #[inline]
    fn store(self, place: &mut dyn Any) {
        match self {
            Self::Flag(flag) => place.downcast_mut().into_iter().for_each(|place| *place = flag),
            Self::Number(amount) => {
                for_each_number!(Number => {
                    if let Some(place) = place.downcast_mut() {
                        *place = Number::of(amount);
                    }
                });
            }
        }
    }
}

/// A change to one field of chart data. Changes are applied in field order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DataChange {
    /// Its position among the fields.
    pub field: usize,
    /// `None` if the field is recomputed, because its initialiser reads a field that has changed.
    pub value: Option<Datum>,
    /// Whether it is a parameter of its chart.
    pub is_parameter: bool,
}

/// Which changes are made.
#[derive(Clone, Copy, PartialEq)]
pub enum Tune {
    /// All, to a chart that has just been made.
    New,
    /// Only those to fields that the tuning names.
    Named,
}

impl DataChange {
    pub(crate) fn make<M: Machine + 'static>(self, machine: &mut M, how: Tune) {
        match self.value {
            Some(value) => machine.__datum(self.field).into_iter().for_each(|place| value.store(place)),
            None if how == Tune::New => machine.__rework(self.field),
            None => {}
        }
    }
}
