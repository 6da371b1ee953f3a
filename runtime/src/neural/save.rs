//! A network in a save: its version, shape, means, deviations and flat weights.

use core::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeSeq, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::Role;
use super::{Network, NetworkError, Shape};

const VERSION: u32 = 1;
const NAMES: &[&str; 5] = &["version", "shape", "means", "deviations", "weights"];
const FIELDS: [Field; 5] = [Field::Version, Field::Shape, Field::Means, Field::Deviations, Field::Weights];

#[derive(Clone, Copy)]
enum Field {
    Version,
    Shape,
    Means,
    Deviations,
    Weights,
}

impl Field {
    fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

impl<const I: usize, const H: usize, const O: usize, const X: usize> Serialize for Network<I, H, O, X> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Network", FIELDS.len())?;
        fields.serialize_field(Field::Version.name(), &VERSION)?;
        fields.serialize_field(Field::Shape.name(), &[I, H, O, X])?;
        fields.serialize_field(Field::Means.name(), &self.means[..])?;
        fields.serialize_field(Field::Deviations.name(), &self.deviations[..])?;
        fields.serialize_field(Field::Weights.name(), &Counted(self.weights(), Self::WEIGHTS))?;
        fields.end()
    }
}

/// Numbers and their count, which binary formats need first.
struct Counted<N>(N, usize);

impl<N: Iterator<Item = f32> + Clone> Serialize for Counted<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(Some(self.1))?;
        self.0.clone().try_for_each(|number| sequence.serialize_element(&number))?;
        sequence.end()
    }
}

impl<'de, const I: usize, const H: usize, const O: usize, const X: usize> Deserialize<'de>
    for Network<I, H, O, X>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Network", NAMES, Whole(Self::ZERO))
    }
}

/// Fills a network from all of its fields.
struct Whole<N>(N);

impl<'de, const I: usize, const H: usize, const O: usize, const X: usize> Visitor<'de>
    for Whole<Network<I, H, O, X>>
{
    type Value = Network<I, H, O, X>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}", Self::Value::SHAPE)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut values: A) -> Result<Self::Value, A::Error> {
        for field in FIELDS {
            let value = values.next_element_seed(Part(field, &mut self.0))?;
            value.ok_or_else(|| de::Error::missing_field(field.name()))?;
        }
        Ok(self.0)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut seen = [false; FIELDS.len()];
        while let Some(key) = entries.next_key_seed(Key)? {
            // Skipped, so that a later format is refused for its version, in any order of fields.
            let Some(field) = key else {
                entries.next_value::<IgnoredAny>()?;
                continue;
            };
            if core::mem::replace(&mut seen[field as usize], true) {
                return Err(de::Error::duplicate_field(field.name()));
            }
            entries.next_value_seed(Part(field, &mut self.0))?;
        }
        match FIELDS.into_iter().find(|&field| !seen[field as usize]) {
            Some(field) => Err(de::Error::missing_field(field.name())),
            None => Ok(self.0),
        }
    }
}

/// Reads the name of a field.
struct Key;

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Option<Field>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Option<Field>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field of a network")
    }

    fn visit_u64<E>(self, index: u64) -> Result<Self::Value, E> {
        Ok(FIELDS.into_iter().find(|&field| field as u64 == index))
    }

    fn visit_bytes<E>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(FIELDS.into_iter().find(|field| field.name().as_bytes() == name))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        self.visit_bytes(name.as_bytes())
    }
}

/// Reads one field into a network.
struct Part<'a, N>(Field, &'a mut N);

impl<'de, const I: usize, const H: usize, const O: usize, const X: usize> DeserializeSeed<'de>
    for Part<'_, Network<I, H, O, X>>
{
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        let (Self(field, network), shape) = (self, Network::<I, H, O, X>::SHAPE);
        let (found, needed) = match field {
            Field::Version => {
                let version = u32::deserialize(from)?;
                return NetworkError::check_version(version, VERSION).map_err(de::Error::custom);
            }
            Field::Shape => {
                let [inputs, hidden, outputs, extra_layers] = Deserialize::deserialize(from)?;
                let found = Shape { inputs, hidden, outputs, extra_layers };
                let wrong = || de::Error::custom(NetworkError::wrong_shape(found, shape));
                return (found == shape).then_some(()).ok_or_else(wrong);
            }
            Field::Means => (from.deserialize_seq(Fill(Role::Mean, network.means.iter_mut()))?, I),
            Field::Deviations => {
                (from.deserialize_seq(Fill(Role::Deviation, network.deviations.iter_mut()))?, I)
            }
            Field::Weights => {
                (from.deserialize_seq(Fill(Role::Weight, network.weights_mut()))?, shape.weights())
            }
        };
        let wrong = || de::Error::custom(NetworkError::wrong_count(shape, field.name(), found, needed));
        (found == needed).then_some(()).ok_or_else(wrong)
    }
}

/// Reads numbers into their places, and counts them.
struct Fill<P>(Role, P);

impl<'de, 'a, P: Iterator<Item = &'a mut f32>> Visitor<'de> for Fill<P> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut numbers: A) -> Result<usize, A::Error> {
        let mut count = 0;
        while let Some(number) = numbers.next_element()? {
            NetworkError::check_number(self.0, count, number).map_err(de::Error::custom)?;
            if let Some(place) = self.1.next() {
                *place = number;
            }
            count += 1;
        }
        Ok(count)
    }
}
