//! A crowd's save: for each row its generation, how far its member's timers are behind, and the member.
//! Format 2 adds the pacers.

use alloc::vec::Vec;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::lenient::{Lenient, Load};
use super::misfit::Repairs;
use super::row::CrowdRow;
use super::wire::{
    EachElement, EachEntry, Entries, Name, Sequence, check_format, is_filled, require_entry, unknown_entry,
};
use crate::crowd::Key;
use crate::{Crowd, Machine, Nanos, Pacer};

/// The newest version of the layout, which only a crowd with a pace needs. Each member has a version of its own.
const FORMAT: u32 = 2;

impl<T: Serialize> Serialize for Crowd<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_paced = is_filled(self.saved_pacers());
        let mut map = serializer.serialize_map(Some(2 + usize::from(is_paced)))?;
        map.serialize_entry("format", &if is_paced { FORMAT } else { 1 })?;
        let rows = self.saved_rows().map(|(generation, lag, member)| CrowdRow(generation, lag, member));
        map.serialize_entry("rows", &Sequence(rows))?;
        if is_paced {
            map.serialize_entry("paces", &Sequence(self.saved_pacers()))?;
        }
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
    let mut reader = Reader { crowd: Crowd::new(), unwrap, format: None, lags: None, pacers: None };
    EachEntry(&mut reader).deserialize(deserializer)?;
    let Reader { mut crowd, format, lags, pacers, .. } = reader;
    require_entry("Crowd", "format", format.is_some())?;
    require_entry("Crowd", "rows", lags.is_some())?;
    require_entry("Crowd", "paces", pacers.is_some() || format == Some(1))?;
    for (row, pacer) in pacers.unwrap_or_default() {
        if !crowd.can_take_pacer(row as usize) {
            return Err(Error::custom(format_args!(
                "this save of a `Crowd` is damaged: it has a pace for row {row}, which is vacant or has one already"
            )));
        }
        crowd.put_pacer(row as usize, pacer);
    }
    // Apply the lags last, because their effect depends on the pace, and entries may come in any order.
    for (index, lag) in lags.into_iter().flatten().enumerate() {
        crowd.catch_up_row(index, lag);
    }
    Ok(crowd)
}

struct Reader<'a, T, Saved> {
    crowd: Crowd<T>,
    unwrap: &'a mut dyn FnMut(Saved) -> T,
    format: Option<u32>,
    lags: Option<Vec<Nanos>>,
    pacers: Option<Vec<(u32, Pacer)>>,
}

impl<'de, T: Machine, Saved: Deserialize<'de>> Entries<'de> for Reader<'_, T, Saved> {
    const KEYS: &'static [&'static str] = &["format", "rows", "paces"];

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        match key.as_str() {
            "format" => check_format(map, FORMAT).map(|format| self.format = Some(format)),
            "rows" => {
                let lags = self.lags.get_or_insert_default();
                let add = &mut |CrowdRow(generation, lag, saved): CrowdRow<u32, u64, Option<Saved>>| {
                    self.crowd.push_row(generation, saved.map(&mut self.unwrap));
                    lags.push(Nanos::new(lag));
                };
                map.next_value_seed(EachElement(add))
            }
            "paces" => {
                let pacers = self.pacers.get_or_insert_default();
                map.next_value_seed(EachElement(&mut |pacer| pacers.push(pacer)))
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
