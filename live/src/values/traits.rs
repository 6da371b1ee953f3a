//! Takes an NPC's parameters, or a chart's data, out of its save without writing the rest. A search does this
//! for every NPC.

use serde::ser::{Error as _, Impossible, Serialize, SerializeMap, Serializer};
use serde_json::{Error, Map, Value};

/// Empty for a machine that does not save as walkon's do.
pub(super) fn of<T: Serialize>(machine: &T) -> Map<String, Value> {
    match machine.serialize(Picker { is_next: false, picked: Value::Null }) {
        Ok(Value::Object(traits)) => traits,
        _ => Map::new(),
    }
}

struct Picker {
    is_next: bool,
    picked: Value,
}

impl SerializeMap for Picker {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<K: Serialize + ?Sized>(&mut self, key: &K) -> Result<(), Error> {
        self.is_next =
            self.picked.is_null() && matches!(serde_json::to_value(key)?.as_str(), Some("params" | "data"));
        Ok(())
    }

    fn serialize_value<V: Serialize + ?Sized>(&mut self, value: &V) -> Result<(), Error> {
        if self.is_next {
            self.picked = serde_json::to_value(value)?;
        }
        Ok(())
    }

    fn end(self) -> Result<Value, Error> {
        Ok(self.picked)
    }
}

type Never = Impossible<Value, Error>;
type Name = &'static str;

macro_rules! refuse {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $(_: $argument),*) -> Result<$output, Error> {
            Err(Error::custom("a save is a map"))
        }
    )*};
}

impl Serializer for Picker {
    type Ok = Value;
    type Error = Error;
    type SerializeMap = Self;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStruct = Never;
    type SerializeStructVariant = Never;

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self)
    }

    refuse! {
        serialize_bool(bool) -> Value; serialize_char(char) -> Value;
        serialize_i8(i8) -> Value; serialize_i16(i16) -> Value; serialize_i32(i32) -> Value; serialize_i64(i64) -> Value;
        serialize_u8(u8) -> Value; serialize_u16(u16) -> Value; serialize_u32(u32) -> Value; serialize_u64(u64) -> Value;
        serialize_f32(f32) -> Value; serialize_f64(f64) -> Value;
        serialize_str(&str) -> Value; serialize_bytes(&[u8]) -> Value;
        serialize_none() -> Value; serialize_some<V>(&V) -> Value;
        serialize_unit() -> Value; serialize_unit_struct(Name) -> Value; serialize_unit_variant(Name, u32, Name) -> Value;
        serialize_newtype_struct<V>(Name, &V) -> Value; serialize_newtype_variant<V>(Name, u32, Name, &V) -> Value;
        serialize_seq(Option<usize>) -> Never; serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never; serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct(Name, usize) -> Never; serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }
}
