//! Writes a *word*, a string that replaces a value that the format cannot hold: `"post is" = "None"` in TOML, or
//! `"range is": "inf"` in JSON.

use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Unexpected, Visitor};
use serde::ser::{Serialize, SerializeMap};

use super::dialect::Dialect;
use super::inspect::{Inspector, Outside};
use super::wire::Name;

/// Follows the key of an entry that holds a word. No name has a space in it.
pub const SUFFIX: &str = " is";

/// Writes an entry whose value the format may lack.
pub fn write_entry<M: SerializeMap>(
    map: &mut M,
    inspector: Inspector,
    key: &str,
    value: &impl Serialize,
) -> Result<(), M::Error> {
    let word = match (inspector.dialect, inspector.inspect(key, value)?) {
        (Dialect::Inspection, _) => return Ok(()),
        (Dialect::Toml, Outside::None) => "None",
        (Dialect::Json, Outside::NotFinite(f64::INFINITY)) => "inf",
        (Dialect::Json, Outside::NotFinite(f64::NEG_INFINITY)) => "-inf",
        (Dialect::Json, Outside::NotFinite(_)) => "NaN",
        _ => return map.serialize_entry(key, value),
    };
    map.serialize_entry(&format_args!("{key}{SUFFIX}"), word)
}

/// The error for a word under a key that never has one.
pub fn misplaced<E: de::Error>(key: &Name) -> E {
    E::custom(format_args!(
        "the save has an entry `{key}{SUFFIX}` where none belongs: it is damaged, or newer"
    ))
}

/// Reads as the value that a word stands for: a number, or `None`.
pub struct Word<E>(Option<f64>, PhantomData<E>);

impl<E: de::Error> Word<E> {
    pub const NONE: Self = Self(None, PhantomData);

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    pub fn parse(word: &Name) -> Result<Self, E> {
        let number = match word.as_str() {
            "None" => None,
            "inf" => Some(f64::INFINITY),
            "-inf" => Some(f64::NEG_INFINITY),
            "NaN" => Some(f64::NAN),
            other => return Err(E::invalid_value(Unexpected::Str(other), &"`None`, `inf`, `-inf` or `NaN`")),
        };
        Ok(Self(number, PhantomData))
    }
}

impl<'de, E: de::Error> Deserializer<'de> for Word<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.0 {
            Some(number) => visitor.visit_f64(number),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        if self.0.is_some() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, E> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// Lets a word be read as the value of a map entry whose key has already been read.
impl<'de, E: de::Error> MapAccess<'de> for Word<E> {
    type Error = E;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, _: K) -> Result<Option<K::Value>, E> {
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, E> {
        seed.deserialize(Self(self.0, PhantomData))
    }
}
