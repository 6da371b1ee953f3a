//! The saves of a pace, which is a plain value, and of a pacer.

use core::time::Duration;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::wire::{EachEntry, Entries, Name, check_format, require_entry, unknown_entry};
use crate::pace::Carry;
use crate::{Pace, Pacer};

const FORMAT: u32 = 1;

/// The period in nanoseconds, the numerator and the denominator.
impl Serialize for Pace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.period, self.scale.numerator, self.scale.denominator).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pace {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Deserialize::deserialize(deserializer)? {
            (_, _, 0) => Err(Error::custom("this save of a `Pace` is damaged: its denominator is zero")),
            (period, above, below) => Ok(Self::every(Duration::from_nanos(period)).scaled(above, below)),
        }
    }
}

impl Serialize for Pacer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(Reader::KEYS.len()))?;
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("pace", &self.pace)?;
        map.serialize_entry("number", &self.number)?;
        map.serialize_entry("carry", &(self.carry.parts, self.carry.whole))?;
        map.serialize_entry("wait", &(self.wait, self.cycle))?;
        map.serialize_entry("during", &self.gathered)?;
        map.serialize_entry("advance", &self.unpaid)?;
        map.serialize_entry("leaving", &self.must_leave_lines)?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Pacer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = Reader { pacer: Self::new(0), found: [false; 8] };
        EachEntry(&mut reader).deserialize(deserializer)?;
        for (key, is_present) in Reader::KEYS.iter().zip(reader.found) {
            require_entry("Pacer", key, is_present)?;
        }
        let Self { pace, carry, cycle, wait, .. } = reader.pacer;
        let damaged = |key| {
            Error::custom(format_args!(
                "this save of a `Pacer` is damaged: its `{key}` does not fit its `pace`"
            ))
        };
        if carry.parts >= carry.whole || carry.whole % pace.scale.denominator != 0 {
            return Err(damaged("carry"));
        }
        if wait > cycle || (wait == 0 && cycle > 0) || (pace.period > 0 && pace.period != cycle) {
            return Err(damaged("wait"));
        }
        Ok(reader.pacer)
    }
}

struct Reader {
    pacer: Pacer,
    found: [bool; 8],
}

impl<'de> Entries<'de> for Reader {
    const KEYS: &'static [&'static str] =
        &["format", "pace", "number", "carry", "wait", "during", "advance", "leaving"];

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        let pacer = &mut self.pacer;
        match key.as_str() {
            "format" => _ = check_format(map, FORMAT)?,
            "pace" => pacer.pace = map.next_value()?,
            "number" => pacer.number = map.next_value()?,
            "carry" => pacer.carry = map.next_value().map(|(parts, whole)| Carry { parts, whole })?,
            "wait" => (pacer.wait, pacer.cycle) = map.next_value()?,
            "during" => pacer.gathered = map.next_value()?,
            "advance" => pacer.unpaid = map.next_value()?,
            "leaving" => pacer.must_leave_lines = map.next_value()?,
            _ => return Err(unknown_entry("Pacer", &key)),
        }
        Self::KEYS.iter().zip(&mut self.found).for_each(|(name, found)| *found |= key.is(name));
        Ok(())
    }
}
