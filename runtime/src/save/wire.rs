//! The building blocks of every save. None of them allocates, or trusts a length read from the save.

use core::fmt::{self, Write};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::dialect::{is_buffer, is_flattened};
use super::word::{self, Word};
use crate::draw::key::NameHash;

/// The version of the layout that this release writes for charts and NPCs.
pub const FORMAT: u32 = 2;

/// Reads the `format` entry, which may be anything up to `newest`.
pub fn check_format<'de, A: MapAccess<'de>>(map: &mut A, newest: u32) -> Result<u32, A::Error> {
    match map.next_value()? {
        format if (1..=newest).contains(&format) => Ok(format),
        other => Err(de::Error::custom(format_args!(
            "this save has format {other}, and this version of walkon reads up to format {newest}"
        ))),
    }
}

pub fn unknown_entry<E: de::Error>(machine: &str, key: &Name) -> E {
    E::custom(format_args!(
        "a save of `{machine}` has no entry called `{key}`: this one is of something else, damaged, or newer"
    ))
}

pub fn require_entry<E: de::Error>(machine: &str, key: &str, is_present: bool) -> Result<(), E> {
    if is_present {
        return Ok(());
    }
    Err(E::custom(format_args!("this is no save of `{machine}`: it has no `{key}` entry")))
}

const KEPT_BYTES: usize = 56;

/// A name read from a save. It keeps a prefix for messages and, if the name is longer, a hash for matching it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    start: heapless::String<KEPT_BYTES, u8>,
    hash_if_longer: Option<NameHash>,
}

impl Name {
    #[inline]
    pub fn new(text: &str) -> Self {
        let kept = &text[..text.floor_char_boundary(KEPT_BYTES)];
        let hash_if_longer = (kept.len() < text.len()).then(|| NameHash::of(text));
        Self { start: kept.try_into().unwrap_or_default(), hash_if_longer }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.start
    }

    #[inline]
    pub fn is(&self, text: &str) -> bool {
        match self.hash_if_longer {
            None => self.start == text,
            Some(hash) => text.starts_with(self.as_str()) && hash == NameHash::of(text),
        }
    }

    #[inline]
    pub fn is_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.hash_if_longer.is_some() { "…" } else { "" };
        write!(f, "{}{more}", self.start.escape_debug())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;

        impl Visitor<'_> for Text {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name")
            }

            fn visit_str<E>(self, text: &str) -> Result<Name, E> {
                Ok(Name::new(text))
            }
        }

        deserializer.deserialize_str(Text)
    }
}

/// 64 random bits. As text they are hexadecimal, because many tools round a number that large.
pub struct Bits(pub u64);

impl Serialize for Bits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let mut text = heapless::String::<16>::new();
        write!(text, "{:016x}", self.0).map_err(serde::ser::Error::custom)?;
        serializer.serialize_str(&text)
    }
}

impl<'de> Deserialize<'de> for Bits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedBits::deserialize(deserializer).map(|saved| Self(saved.bits))
    }
}

/// [`Bits`], and whether they were written in binary. Behind serde's buffer, that reveals the format of the rest of the
/// save.
pub struct SavedBits {
    pub bits: u64,
    pub is_binary: bool,
}

impl<'de> Deserialize<'de> for SavedBits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;

        impl Visitor<'_> for Digits {
            type Value = SavedBits;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("16 hexadecimal digits")
            }

            fn visit_u64<E>(self, bits: u64) -> Result<SavedBits, E> {
                Ok(SavedBits { bits, is_binary: true })
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<SavedBits, E> {
                let bits = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
                let bits = bits
                    .ok_or_else(|| E::invalid_value(de::Unexpected::Str(Name::new(text).as_str()), &self))?;
                Ok(SavedBits { bits, is_binary: false })
            }
        }

        if is_buffer::<D>() {
            deserializer.deserialize_any(Digits)
        } else if deserializer.is_human_readable() {
            deserializer.deserialize_str(Digits)
        } else {
            Digits.visit_u64(u64::deserialize(deserializer)?)
        }
    }
}

/// Writes an iterator as a sequence. It counts first, since binary formats need the length.
pub struct Sequence<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(Some(self.0.clone().count()))?;
        for element in self.0.clone() {
            sequence.serialize_element(&element)?;
        }
        sequence.end()
    }
}

/// Writes an iterator of names and values as a map.
pub struct Map<I>(pub I);

impl<I: Iterator<Item = (&'static str, V)> + Clone, V: Serialize> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.clone().count()))?;
        for (name, value) in self.0.clone() {
            map.serialize_entry(name, &value)?;
        }
        map.end()
    }
}

/// Whether an iterator that is about to be written has anything in it.
pub fn is_filled(mut items: impl Iterator) -> bool {
    items.next().is_some()
}

/// Reads the values of a map that is keyed by name, in whatever order they come.
pub trait Entries<'de> {
    /// The keys of an outermost map. Under `flatten` it takes only these, and leaves the rest to its neighbours.
    const KEYS: &'static [&'static str] = &[];

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error>;

    /// Reads an entry that has a word in place of its value.
    fn word<E: de::Error>(&mut self, key: Name, _: Word<E>) -> Result<(), E> {
        Err(word::misplaced(&key))
    }
}

/// Gives a map's entries to the reader inside.
pub struct EachEntry<'a, R>(pub &'a mut R);

impl<'de, R: Entries<'de>> DeserializeSeed<'de> for EachEntry<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if is_flattened::<D>() {
            return deserializer.deserialize_struct("", R::KEYS, self);
        }
        deserializer.deserialize_map(self)
    }
}

impl<'de, R: Entries<'de>> Visitor<'de> for EachEntry<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from a walkon save")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut has_format = false;
        while let Some((name, word)) = next_key(&mut map, R::KEYS, &mut has_format)? {
            let is_listed = cfg!(debug_assertions) && (R::KEYS.is_empty() || name.is_any(R::KEYS));
            match word {
                Some(word) => self.0.word(name, word),
                None => self.0.entry(name, &mut map),
            }?;
            debug_assert!(is_listed, "`flatten` would lose an entry that is not in `KEYS`");
        }
        Ok(())
    }
}

type KeyAndWord<E> = (Name, Option<Word<E>>);

/// The next key, with its entry's word if it has one. This is compiled once for all readers.
fn next_key<'de, A: MapAccess<'de>>(
    map: &mut A,
    outermost_keys: &[&str],
    has_format: &mut bool,
) -> Result<Option<KeyAndWord<A::Error>>, A::Error> {
    let Some(Key { name, holds_word }) = map.next_key()? else { return Ok(None) };
    if !outermost_keys.is_empty() && name.is("format") && core::mem::replace(has_format, true) {
        return Err(de::Error::custom(
            "this map has two `format` entries: flatten only one save into a struct",
        ));
    }
    let word = if holds_word { Some(Word::parse(&map.next_value()?)?) } else { None };
    Ok(Some((name, word)))
}

struct Key {
    name: Name,
    holds_word: bool,
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;

        impl Visitor<'_> for Text {
            type Value = Key;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name")
            }

            #[inline]
            fn visit_str<E>(self, text: &str) -> Result<Key, E> {
                let name = text.strip_suffix(word::SUFFIX);
                Ok(Key { name: Name::new(name.unwrap_or(text)), holds_word: name.is_some() })
            }
        }

        deserializer.deserialize_str(Text)
    }
}

/// Gives each element of a sequence to the closure inside.
pub struct EachElement<'a, T>(pub &'a mut dyn FnMut(T));

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for EachElement<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for EachElement<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list from a walkon save")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<(), A::Error> {
        while let Some(element) = sequence.next_element()? {
            self.0(element);
        }
        Ok(())
    }
}
