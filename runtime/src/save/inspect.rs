//! Checks a value before it is written, for anything that the format would silently lose.

use core::fmt;

use serde::ser::{self, Serialize, Serializer};

use super::dialect::Dialect;

/// The outermost form of a value, looking through `Some` and newtypes.
#[derive(Clone, Copy, PartialEq)]
pub enum Outside {
    None,
    /// Something that the format writes as it writes `None`.
    LikeNone,
    /// NaN or an infinity.
    NotFinite(f64),
    Variant {
        name: &'static str,
        has_payload: bool,
    },
    Other,
}

/// Why an inspection stopped.
#[derive(Debug)]
pub enum Loss {
    NotFinite,
    SomeLikeNone,
    NoneInCollection,
    /// The value's `Serialize` failed, as it will again for the format.
    OwnError,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFinite => "it holds NaN or an infinity, which would be written as `null`",
            Self::SomeLikeNone => {
                "it holds a `Some` of nothing, such as `Some(None)`, which would load as `None`"
            }
            Self::NoneInCollection => "it holds a `None` in a list or a map, which would be left out",
            Self::OwnError => "its `Serialize` failed",
        })
    }
}

impl ser::StdError for Loss {}

impl ser::Error for Loss {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::OwnError
    }
}

/// A serializer that writes nothing, standing in for a real one.
#[derive(Clone, Copy)]
pub struct Inspector {
    pub dialect: Dialect,
    is_human_readable: bool,
}

impl Inspector {
    #[inline]
    pub fn of<S: Serializer>(serializer: &S) -> Self {
        Self { dialect: Dialect::of::<S>(), is_human_readable: serializer.is_human_readable() }
    }

    /// Says what `value` is, or that the format would damage something inside it.
    #[inline]
    pub fn inspect<E: ser::Error>(self, name: &str, value: &impl Serialize) -> Result<Outside, E> {
        match self.dialect {
            Dialect::Ron | Dialect::Inspection | Dialect::Other => Ok(Outside::Other),
            _ => match value.serialize(self) {
                Err(Loss::OwnError) => Ok(Outside::Other),
                found => found.map_err(|loss| self.refuse(name, &loss)),
            },
        }
    }

    pub fn refuse<E: ser::Error>(self, name: &str, loss: &Loss) -> E {
        E::custom(format_args!("`{name}` cannot be saved in {}: {loss}", self.dialect.name()))
    }

    fn parts(self, outside: Outside, can_omit: bool) -> Result<Parts, Loss> {
        Ok(Parts { inspector: self, outside, can_omit })
    }
}

fn variant(name: &'static str) -> Outside {
    Outside::Variant { name, has_payload: true }
}

macro_rules! plain {
    ($($method:ident $ty:ty,)*) => {$(
        #[inline]
        fn $method(self, _: $ty) -> Result<Outside, Loss> {
            Ok(Outside::Other)
        }
    )*};
}

impl Serializer for Inspector {
    type Ok = Outside;
    type Error = Loss;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    plain! {
        serialize_bool bool, serialize_char char, serialize_str &str, serialize_bytes &[u8],
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
    }

    fn is_human_readable(&self) -> bool {
        self.is_human_readable
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, _: &T) -> Result<Outside, Loss> {
        Ok(Outside::Other)
    }

    fn serialize_f32(self, number: f32) -> Result<Outside, Loss> {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Result<Outside, Loss> {
        Ok(if number.is_finite() { Outside::Other } else { Outside::NotFinite(number) })
    }

    fn serialize_none(self) -> Result<Outside, Loss> {
        Ok(Outside::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Outside, Loss> {
        match value.serialize(self)? {
            Outside::None | Outside::LikeNone => Err(Loss::SomeLikeNone),
            outside => Ok(outside),
        }
    }

    fn serialize_unit(self) -> Result<Outside, Loss> {
        Ok(Outside::LikeNone)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Outside, Loss> {
        // MessagePack writes an empty list.
        Ok(if self.dialect == Dialect::MessagePack { Outside::Other } else { Outside::LikeNone })
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Result<Outside, Loss> {
        Ok(Outside::Variant { name, has_payload: false })
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<Outside, Loss> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Result<Outside, Loss> {
        self.parts(variant(name), false)?.check(value).map(|()| variant(name))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts, Loss> {
        self.parts(Outside::Other, false)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts, Loss> {
        self.parts(Outside::Other, false)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Parts, Loss> {
        self.parts(Outside::Other, false)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Parts, Loss> {
        self.parts(variant(name), false)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Parts, Loss> {
        // A struct with a flattened field is written as a map of unknown length.
        self.parts(Outside::Other, length.is_none())
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Parts, Loss> {
        self.parts(Outside::Other, true)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Parts, Loss> {
        self.parts(variant(name), true)
    }
}

/// Inspects the parts of a list, a map or a struct.
pub struct Parts {
    inspector: Inspector,
    outside: Outside,
    /// Whether a part that is left out is read as `None`, as a struct's field is.
    can_omit: bool,
}

impl Parts {
    fn check<T: Serialize + ?Sized>(&self, part: &T) -> Result<(), Loss> {
        match (self.inspector.dialect, part.serialize(self.inspector)?) {
            (Dialect::Json, Outside::NotFinite(_)) => Err(Loss::NotFinite),
            (Dialect::Toml, Outside::None) if !self.can_omit => Err(Loss::NoneInCollection),
            _ => Ok(()),
        }
    }
}

macro_rules! parts {
    ($($trait:ident { $($method:ident($($key:ty)?))* })*) => {$(
        impl ser::$trait for Parts {
            type Ok = Outside;
            type Error = Loss;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? part: &T) -> Result<(), Loss> {
                self.check(part)
            })*

            fn end(self) -> Result<Outside, Loss> {
                Ok(self.outside)
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}
