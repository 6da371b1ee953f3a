//! Reads a tuning from any self-describing serde format, with the same layout as the TOML file.

use alloc::{string::String, vec::Vec};
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Node, Value};
use crate::{Machine, Tuning};

/// Far deeper than any name, and far short of overflowing the stack.
const MAX_DEPTH: usize = 64;

impl<'de, N: Machine + 'static> Deserialize<'de> for Tuning<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = Node::new("tuning", None, deserializer.deserialize_any(Tree(0))?);
        let mut mistakes = Vec::new();
        super::read(file.entries(&mut mistakes), mistakes).map_err(D::Error::custom)
    }
}

/// Reads a value at this nesting depth.
#[derive(Clone, Copy)]
struct Tree(usize);

impl<'de> serde::de::DeserializeSeed<'de> for Tree {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.0 > MAX_DEPTH {
            return Err(D::Error::custom(format_args!("a tuning nests at most {MAX_DEPTH} deep")));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Tree {
    type Value = Value;

    #[inline]
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a text or a table of settings")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Whole(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Whole(value.into()))
    }

    fn visit_i128<E>(self, value: i128) -> Result<Value, E> {
        Ok(Value::Whole(value))
    }

    fn visit_f32<E>(self, value: f32) -> Result<Value, E> {
        // Convert through a decimal string, so that 0.1 stays 0.1.
        Ok(Value::Real(alloc::format!("{value}").parse().unwrap_or(f64::NAN)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Real(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Other("nothing"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        IgnoredAny.visit_seq(items).map(|_| Value::Other("a list"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let (inner, mut entries) = (Self(self.0 + 1), Vec::new());
        while let Some((key, value)) = map.next_entry_seed(inner, inner)? {
            let key: String = if let Value::Text(text) = key { text } else { alloc::format!("{key}") };
            entries.push(Node::new(&key, None, value));
        }
        Ok(Value::Table(entries))
    }
}
