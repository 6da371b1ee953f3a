//! The types that Rust and C lay out alike.

use crate::schema::{Scalar, Type, Types};

/// A type that the host and the NPCs can share in place: a number of up to 64 bits, a `bool`, or a type that
/// derives this.
///
/// A struct needs `#[repr(C)]` and plain fields. An enum needs a `repr` such as `#[repr(u8)]`, and no payloads.
///
/// # Safety
///
/// Only the derive may implement this trait. Bytes that `read` accepts, or that `mend` has repaired, must be a valid
/// `Self`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot cross to another language",
    label = "not a plain type",
    note = "a plain type is a `bool`, a number of a fixed size up to 64 bits, or a struct or enum with `#[derive(Plain)]`",
    note = "an event or a parameter may also hold a `Duration`"
)]
pub unsafe trait Plain: Sized + 'static {
    #[doc(hidden)]
    fn describe(types: &mut Types) -> Type;

    /// The value at the start of `bytes`, if that is a valid one.
    #[doc(hidden)]
    fn read(bytes: &[u8]) -> Option<Self>;

    #[doc(hidden)]
    fn write(&self, bytes: &mut [u8]);

    /// Makes the value at the start of `bytes` valid.
    #[doc(hidden)]
    #[inline]
    fn mend(_bytes: &mut [u8]) {}
}

/// A primitive number.
pub trait Number {
    /// What the schema calls it.
    const SCALAR: Scalar;
}

macro_rules! numbers {
    ($($number:ident $scalar:ident)*) => {$(
        impl Number for $number {
            const SCALAR: Scalar = Scalar::$scalar;
        }

        #[diagnostic::do_not_recommend]
        // SAFETY: any bytes are a number.
        unsafe impl Plain for $number {
            fn describe(_: &mut Types) -> Type {
                Type::Scalar(Self::SCALAR)
            }

            #[inline]
            fn read(bytes: &[u8]) -> Option<Self> {
                bytes.first_chunk().copied().map(Self::from_ne_bytes)
            }

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                bytes[..size_of::<Self>()].copy_from_slice(&self.to_ne_bytes());
            }
        }
    )*};
}
numbers!(u8 U8 u16 U16 u32 U32 u64 U64 i8 I8 i16 I16 i32 I32 i64 I64 f32 F32 f64 F64);

#[diagnostic::do_not_recommend]
// SAFETY: `read` accepts only 0 and 1, and `mend` leaves one of those.
unsafe impl Plain for bool {
    fn describe(_: &mut Types) -> Type {
        Type::Scalar(Scalar::Bool)
    }

    #[inline]
    fn read(bytes: &[u8]) -> Option<Self> {
        (bytes[0] <= 1).then_some(bytes[0] == 1)
    }

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        bytes[0] = (*self).into();
    }

    #[inline]
    fn mend(bytes: &mut [u8]) {
        bytes[0] = bytes[0].min(1);
    }
}
