//! The type tag that precedes each of the user's values in a binary format.
//!
//! Such a format does not record where a value ends. For Rust's own types and for charts the tag does, so those values
//! can be skipped once their field has been removed.

use core::any::type_name;
use core::time::Duration;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny};

/// One of the user's own types.
pub const OPAQUE: u8 = 0;
/// A component that is a chart.
pub const CHART: u8 = 1;

macro_rules! tags {
    ($($tag:literal $ty:ty,)*) => {
        /// The tag for values of `T`.
        pub fn of<T>() -> u8 {
            $(if type_name::<T>() == type_name::<$ty>() { return $tag; })*
            OPAQUE
        }

        /// Reads past a value that has `tag`.
        pub fn skip<'de, D: Deserializer<'de>>(tag: u8, deserializer: D) -> Result<(), D::Error> {
            match tag {
                $($tag => <$ty>::deserialize(deserializer).map(drop),)*
                OPAQUE => IgnoredAny::deserialize(deserializer).map(drop),
                _ => Err(Error::custom(format_args!("a value in the save has the unknown tag {tag}"))),
            }
        }
    };
}

// These numbers are stored in users' saves, and must never change.
tags! {
    2 bool, 3 char, 4 Duration, 5 f32, 6 f64,
    7 u8, 8 u16, 9 u32, 10 u64, 11 u128, 12 usize,
    13 i8, 14 i16, 15 i32, 16 i64, 17 i128, 18 isize,
}
