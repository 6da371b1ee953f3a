//! What stored genes, rosters and pickers share: a header that names their kind, and exact numbers.

use core::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Unexpected, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::dialect::is_buffer;
use super::wire::Name;

/// One kind of stored map.
pub struct Layout<const ENTRIES: usize> {
    pub format: &'static str,
    pub version: u32,
    /// The entries besides `format` and `version`. All are required.
    pub entries: [&'static str; ENTRIES],
}

impl<const ENTRIES: usize> Layout<ENTRIES> {
    /// Opens the map, and writes `format` and `version`.
    pub fn begin<S: Serializer>(&self, serializer: S) -> Result<S::SerializeMap, S::Error> {
        let mut map = serializer.serialize_map(Some(2 + ENTRIES))?;
        map.serialize_entry("format", self.format)?;
        map.serialize_entry("version", &self.version)?;
        Ok(map)
    }

    pub fn checklist(&'static self) -> Checklist<ENTRIES> {
        Checklist { layout: self, header: [false; 2], entries: [false; ENTRIES] }
    }
}

/// Which entries of a [`Layout`] have been read.
pub struct Checklist<const ENTRIES: usize> {
    layout: &'static Layout<ENTRIES>,
    header: [bool; 2],
    entries: [bool; ENTRIES],
}

impl<const ENTRIES: usize> Checklist<ENTRIES> {
    /// Marks `key` as seen. Reads a header entry itself, and returns the name of any other for the caller to read.
    pub fn tick<'de, A: MapAccess<'de>>(
        &mut self,
        key: &Name,
        map: &mut A,
    ) -> Result<Option<&'static str>, A::Error> {
        let Layout { format, version, entries } = self.layout;
        let position = entries.iter().position(|entry| key.is(entry));
        let seen = match (key.as_str(), position) {
            (_, Some(position)) => &mut self.entries[position],
            ("format", _) => {
                map.next_value_seed(FormatName(format))?;
                &mut self.header[0]
            }
            ("version", _) => match map.next_value::<u32>()? {
                found if found == *version => &mut self.header[1],
                found => {
                    return Err(de::Error::custom(format_args!(
                        "this `{format}` has version {found}, and this release of walkon reads version {version}"
                    )));
                }
            },
            _ => {
                return Err(de::Error::custom(format_args!(
                    "a `{format}` has no entry called `{key}`: this is something else, damaged, or newer"
                )));
            }
        };
        if core::mem::replace(seen, true) {
            return Err(de::Error::custom(format_args!("this `{format}` has two `{key}` entries")));
        }
        Ok(position.map(|position| entries[position]))
    }

    pub fn finish<E: de::Error>(&self) -> Result<(), E> {
        let Layout { format, entries, .. } = self.layout;
        let mut all = ["format", "version"].iter().zip(self.header).chain(entries.iter().zip(self.entries));
        match all.find(|(_, seen)| !seen) {
            Some((key, _)) => Err(E::custom(format_args!("this is no `{format}`: it has no `{key}` entry"))),
            None => Ok(()),
        }
    }
}

/// Reads the `format` entry, which must be this.
struct FormatName(&'static str);

impl<'de> DeserializeSeed<'de> for FormatName {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for FormatName {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the format `{}`", self.0)
    }

    fn visit_str<E: de::Error>(self, found: &str) -> Result<(), E> {
        if found == self.0 {
            return Ok(());
        }
        Err(E::custom(format_args!("this is a `{}`, not a `{}`", Name::new(found), self.0)))
    }
}

/// An `f64`. As text it is a string of digits, because JSON parsers may round a number's last bit.
pub struct Decimal(pub f64);

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{:?}", self.0))
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;

        impl Visitor<'_> for Digits {
            type Value = Decimal;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number in quotes, such as \"0.25\"")
            }

            fn visit_f64<E>(self, number: f64) -> Result<Decimal, E> {
                Ok(Decimal(number))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Decimal, E> {
                text.parse().map(Decimal).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
            }
        }

        if is_buffer::<D>() {
            deserializer.deserialize_any(Digits)
        } else if deserializer.is_human_readable() {
            deserializer.deserialize_str(Digits)
        } else {
            f64::deserialize(deserializer).map(Self)
        }
    }
}
