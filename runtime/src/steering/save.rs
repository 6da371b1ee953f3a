//! Saves of the steering types: like a chart's, a map keyed by name with a format of its own.

use core::time::Duration;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::vector::finite;
use super::{Route, Vector, Vehicle, Wander};
use crate::save::dialect::Dialect;
use crate::save::wire::{Bits, EachElement, EachEntry, Entries, Name, Sequence, unknown_entry};

const FORMAT: u32 = 1;

/// Declares the entries of one type's save, and how they are written and read.
macro_rules! record {
    ($record:ident $(<$n:ident>)? $name:literal { $($field:ident: $ty:ty,)* }) => {
        struct $record $(<const $n: usize>)? { $($field: $ty,)* }

        impl $(<const $n: usize>)? Serialize for $record $(<$n>)? {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut map = serializer.serialize_map(Some(1 + [$(stringify!($field)),*].len()))?;
                map.serialize_entry("format", &FORMAT)?;
                $(map.serialize_entry(stringify!($field), &self.$field)?;)*
                map.end()
            }
        }

        impl<'de $(, const $n: usize)?> Deserialize<'de> for $record $(<$n>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(Default)]
                struct Found $(<const $n: usize>)? { format: Option<()>, $($field: Option<$ty>,)* }

                impl<'de $(, const $n: usize)?> Entries<'de> for Found $(<$n>)? {
                    const KEYS: &'static [&'static str] = &["format", $(stringify!($field)),*];

                    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
                        match key.as_str() {
                            "format" => self.format = Some(check_format($name, map.next_value()?)?),
                            $(stringify!($field) => self.$field = Some(map.next_value()?),)*
                            _ => return Err(unknown_entry($name, &key)),
                        }
                        Ok(())
                    }
                }

                let mut found = Found $(::<$n>)? ::default();
                EachEntry(&mut found).deserialize(deserializer)?;
                found.format.ok_or_else(|| missing($name, "format"))?;
                Ok(Self { $($field: found.$field.ok_or_else(|| missing($name, stringify!($field)))?,)* })
            }
        }
    };
}

fn check_format<E: Error>(name: &str, format: u32) -> Result<(), E> {
    if format == FORMAT {
        return Ok(());
    }
    Err(E::custom(format_args!(
        "this save of `{name}` has format {format}, and this version of walkon reads format {FORMAT}"
    )))
}

fn missing<E: Error>(name: &str, key: &str) -> E {
    E::custom(format_args!("this is no save of `{name}`: it has no `{key}` entry"))
}

/// `number`, or in a format that may lack infinity and NaN, the number that it already counts as.
fn writable<S: Serializer>(number: f32, serializer: &S) -> f32 {
    let is_exact = match Dialect::of::<S>() {
        Dialect::Json | Dialect::Inspection => false,
        Dialect::Other => !serializer.is_human_readable(),
        _ => true,
    };
    if is_exact { number } else { finite(number) }
}

/// A list, so that even a binary format notices another dimension.
struct Coordinates<const N: usize>([f32; N]);

impl<const N: usize> Serialize for Coordinates<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Sequence(self.0.map(|x| writable(x, &serializer)).iter()).serialize(serializer)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Coordinates<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut coordinates, mut count) = ([0.0; N], 0);
        EachElement(&mut |x: f32| {
            if let Some(place) = coordinates.get_mut(count) {
                *place = x;
            }
            count += 1;
        })
        .deserialize(deserializer)?;
        if count != N {
            return Err(Error::custom(format_args!(
                "a vector in the save has {count} coordinates, and this `Vehicle` has {N}"
            )));
        }
        Ok(Self(coordinates))
    }
}

record!(SavedVehicle<N> "Vehicle" {
    position: Coordinates<N>,
    velocity: Coordinates<N>,
    mass: f32,
    max_force: f32,
    max_speed: f32,
    radius: f32,
    response: Duration,
});

impl<V: Vector<N>, const N: usize> Serialize for Vehicle<V, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedVehicle {
            position: Coordinates(self.position.into()),
            velocity: Coordinates(self.velocity.into()),
            mass: writable(self.mass, &serializer),
            max_force: writable(self.max_force, &serializer),
            max_speed: writable(self.max_speed, &serializer),
            radius: writable(self.radius, &serializer),
            response: self.response,
        };
        saved.serialize(serializer)
    }
}

impl<'de, V: Vector<N>, const N: usize> Deserialize<'de> for Vehicle<V, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedVehicle::<N> { position, velocity, mass, max_force, max_speed, radius, response } =
            Deserialize::deserialize(deserializer)?;
        let (position, velocity) = (position.0.into(), velocity.0.into());
        Ok(Self { position, velocity, mass, max_force, max_speed, radius, response })
    }
}

record!(SavedWander "Wander" { pace: f32, turn_rate: f32, period: Duration, draw: Bits, elapsed: Duration, });

impl Serialize for Wander {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { pace, turn_rate, period, draw, elapsed } = *self;
        SavedWander {
            pace: writable(pace, &serializer),
            turn_rate: writable(turn_rate, &serializer),
            period,
            draw: Bits(draw),
            elapsed,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Wander {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedWander { pace, turn_rate, period, draw, elapsed } = Deserialize::deserialize(deserializer)?;
        Ok(Self { pace, turn_rate, period, draw: draw.0, elapsed })
    }
}

record!(SavedRoute "Route" { radius: f32, looped: bool, waypoint: usize, joined: bool, finished: bool, });

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { radius, looped, waypoint, joined, finished } = *self;
        SavedRoute { radius: writable(radius, &serializer), looped, waypoint, joined, finished }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Route {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedRoute { radius, looped, waypoint, joined, finished } =
            Deserialize::deserialize(deserializer)?;
        Ok(Self { radius, looped, waypoint, joined, finished })
    }
}
