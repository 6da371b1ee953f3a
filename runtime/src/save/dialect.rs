//! Detects the serde format in use, to know what it cannot store, and detects serde's own internal buffer.
//!
//! serde has no API for either, so both are detected from type names. The result never changes what a save means: a
//! reader accepts every spelling in every format.

use core::any::type_name;

use serde::de::Deserializer;
use serde::ser::Serializer;

use super::inspect::Loss;

/// The formats that need care, by the crate that writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Json,
    Ron,
    Toml,
    MessagePack,
    Cbor,
    /// Not a real format: an [`Inspector`](super::inspect::Inspector) is examining one of the user's values.
    Inspection,
    Other,
}

impl Dialect {
    /// Goes by the error type, which `flatten` and tagged enums pass on when they wrap a serializer.
    #[inline]
    pub fn of<S: Serializer>() -> Self {
        Self::of_error::<S::Error>()
    }

    #[inline]
    pub fn of_error<E>() -> Self {
        match type_name::<E>() {
            name if name.starts_with("serde_json::") => Self::Json,
            name if name.starts_with("ron::") => Self::Ron,
            name if name.starts_with("toml::") || name.starts_with("toml_edit::") => Self::Toml,
            name if name.starts_with("rmp_serde::") => Self::MessagePack,
            name if name.starts_with("ciborium::") => Self::Cbor,
            name if name == type_name::<Loss>() => Self::Inspection,
            _ => Self::Other,
        }
    }

    /// Whether the format is binary but self-describing, so that a value can be skipped without knowing its type.
    pub fn is_self_describing_binary(self) -> bool {
        matches!(self, Self::MessagePack | Self::Cbor)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Ron => "RON",
            Self::Toml => "TOML",
            Self::MessagePack => "MessagePack",
            Self::Cbor => "CBOR",
            Self::Inspection | Self::Other => "this format",
        }
    }
}

/// Whether `D` is serde's buffer for `flatten` and tagged enums. The buffer claims to be human-readable whichever
/// format filled it (serde-rs/serde#2172), so a reader has to look at its contents.
#[inline]
pub fn is_buffer<'de, D: Deserializer<'de>>() -> bool {
    type_name::<D>().starts_with("serde::private::de::")
}

/// Whether `D` offers the entries of a struct that the value is flattened into.
#[inline]
pub fn is_flattened<'de, D: Deserializer<'de>>() -> bool {
    type_name::<D>().starts_with("serde::private::de::FlatMapDeserializer")
}
