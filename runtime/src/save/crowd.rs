//! A crowd's save: for each row its generation, how far its member's timers are behind, and the member.

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::lenient::{Lenient, Load};
use super::misfit::Repairs;
use super::row::CrowdRow;
use super::wire::{
    EachElement, EachEntry, Entries, Name, Sequence, check_format, require_entry, unknown_entry,
};
use crate::crowd::Key;
use crate::{Crowd, Machine, Nanos};

/// The version of the rows' layout. Each member has a version of its own.
const FORMAT: u32 = 1;

impl<T: Serialize> Serialize for Crowd<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("format", &FORMAT)?;
        let rows = self.saved_rows().map(|(generation, lag, member)| CrowdRow(generation, lag, member));
        map.serialize_entry("rows", &Sequence(rows))?;
        map.end()
    }
}

impl<'de, T: Machine + Deserialize<'de>> Deserialize<'de> for Crowd<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, &mut |member| member)
    }
}

impl<'de, T: Machine + Load<'de>> Load<'de> for Crowd<T> {
    type Missing = [bool; 0];

    fn load<D: Deserializer<'de>>(
        deserializer: D,
        repairs: &mut Repairs,
    ) -> Result<(Self, [bool; 0]), D::Error> {
        read(deserializer, &mut |member: Lenient<T>| member.report_to(repairs)).map(|crowd| (crowd, []))
    }
}

/// Reads each member as a `Saved`, which `unwrap` turns into a `T`.
fn read<'de, T: Machine, Saved: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    unwrap: &mut dyn FnMut(Saved) -> T,
) -> Result<Crowd<T>, D::Error> {
    let mut reader = Reader { crowd: Crowd::new(), unwrap, has_format: false, has_rows: false };
    EachEntry(&mut reader).deserialize(deserializer)?;
    require_entry("Crowd", "format", reader.has_format)?;
    require_entry("Crowd", "rows", reader.has_rows)?;
    Ok(reader.crowd)
}

struct Reader<'a, T, Saved> {
    crowd: Crowd<T>,
    unwrap: &'a mut dyn FnMut(Saved) -> T,
    has_format: bool,
    has_rows: bool,
}

impl<'de, T: Machine, Saved: Deserialize<'de>> Entries<'de> for Reader<'_, T, Saved> {
    const KEYS: &'static [&'static str] = &["format", "rows"];

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        match key.as_str() {
            "format" => {
                self.has_format = true;
                check_format(map, FORMAT).map(drop)
            }
            "rows" => {
                self.has_rows = true;
                map.next_value_seed(EachElement(&mut |CrowdRow(generation, lag, saved): CrowdRow<
                    u32,
                    u64,
                    Option<Saved>,
                >| {
                    let mut member = saved.map(&mut self.unwrap);
                    if let Some(member) = &mut member {
                        member.elapse(Nanos::new(lag).min(member.time_left()));
                    }
                    self.crowd.push_row(generation, member);
                }))
            }
            _ => Err(unknown_entry("Crowd", &key)),
        }
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}
