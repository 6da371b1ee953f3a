//! A picker's save: its settings, its random stream, and its belief about the player.

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::inspect::Inspector;
use super::layout::{Checklist, Decimal, Layout};
use super::wire::{Bits, EachElement, EachEntry, Entries, Name};
use super::word::{Word, write_entry};
use crate::difficulty::belief::{Belief, POINTS};
use crate::difficulty::{Picker, SettingError};
use crate::random::Stream;

static LAYOUT: Layout<7> = Layout {
    format: "walkon-picker",
    version: 1,
    entries: ["target", "drift", "variety", "stream", "last", "centre", "weights"],
};

impl Serialize for Picker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let inspector = Inspector::of(&serializer);
        let mut map = LAYOUT.begin(serializer)?;
        map.serialize_entry("target", &Decimal(self.target))?;
        map.serialize_entry("drift", &Decimal(self.drift))?;
        map.serialize_entry("variety", &Decimal(self.variety))?;
        map.serialize_entry("stream", &Bits(self.stream.0))?;
        write_entry(&mut map, inspector, "last", &self.last)?;
        map.serialize_entry("centre", &Decimal(self.belief.centre))?;
        map.serialize_entry("weights", self.belief.weights.as_slice())?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Picker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let belief = Belief { centre: 0.0, weights: [0; POINTS] };
        let picker = Self { belief, target: 0.0, drift: 0.0, variety: 0.0, stream: Stream(0), last: None };
        let mut reader = Reader { checklist: LAYOUT.checklist(), picker };
        EachEntry(&mut reader).deserialize(deserializer)?;
        reader.checklist.finish()?;
        checked(reader.picker).map_err(Error::custom)
    }
}

fn checked(mut picker: Picker) -> Result<Picker, SettingError> {
    let Picker { target, drift, variety, .. } = picker;
    SettingError::check("centre", picker.belief.centre, -1e9..=1e9)?;
    picker.set_target(target)?;
    picker.with_drift(drift)?.with_variety(variety)
}

struct Reader {
    checklist: Checklist<7>,
    picker: Picker,
}

impl<'de> Entries<'de> for Reader {
    const KEYS: &'static [&'static str] = &[
        "format", "version", "target", "drift", "variety", "stream", "last", "last is", "centre", "weights",
    ];

    fn word<E: Error>(&mut self, key: Name, mut word: Word<E>) -> Result<(), E> {
        self.entry(key, &mut word)
    }

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        let picker = &mut self.picker;
        match self.checklist.tick(&key, map)? {
            Some("target") => picker.target = map.next_value::<Decimal>()?.0,
            Some("drift") => picker.drift = map.next_value::<Decimal>()?.0,
            Some("variety") => picker.variety = map.next_value::<Decimal>()?.0,
            Some("stream") => picker.stream = Stream(map.next_value::<Bits>()?.0),
            Some("last") => picker.last = map.next_value()?,
            Some("centre") => picker.belief.centre = map.next_value::<Decimal>()?.0,
            Some(_) => picker.belief.weights = read_weights(map)?,
            None => {}
        }
        Ok(())
    }
}

fn read_weights<'de, A: MapAccess<'de>>(map: &mut A) -> Result<[u16; POINTS], A::Error> {
    let (mut weights, mut count) = ([0; POINTS], 0_usize);
    map.next_value_seed(EachElement(&mut |weight| {
        if let Some(place) = weights.get_mut(count) {
            *place = weight;
        }
        count = count.saturating_add(1);
    }))?;
    if count != POINTS || weights == [0; POINTS] {
        return Err(Error::custom(format_args!("a picker's `weights` must be {POINTS} numbers, not all 0")));
    }
    Ok(weights)
}
