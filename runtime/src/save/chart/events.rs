//! Stored events in formats such as postcard, which number an enum's variants and cannot skip a
//! value without knowing its type.

use core::{fmt, marker::PhantomData, ops::Deref};

use serde::de::value::StrDeserializer;
use serde::de::{
    Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, SeqAccess,
    Visitor,
};
use serde::ser::{Serialize, Serializer};

use crate::NoEvents;
use crate::chart::DeclaredEvents;
use crate::save::inspect::{Inspector, Outside};
use crate::save::wire::Name;

/// A zero-sized proxy for the event type `E`. Like a [`Probe`](crate::save::component::Probe), it has methods that
/// depend on what `E` implements.
pub struct EventProbe<E>(PhantomData<E>);

/// What [`EventProbe`] falls back to.
pub struct AnyEvents;

/// Skips the stored events that the changed chart can no longer hold, by reading each as an `E`.
pub struct Dropped<E>(PhantomData<E>);

impl<E> Dropped<E> {
    pub(crate) const NEW: Self = Self(PhantomData);
}

impl<E> EventProbe<E> {
    /// The only value.
    pub const NEW: Self = Self(PhantomData);
}

impl<E> Deref for EventProbe<E> {
    type Target = AnyEvents;

    fn deref(&self) -> &AnyEvents {
        &AnyEvents
    }
}

impl<E: DeclaredEvents> EventProbe<E> {
    /// Whether a macro declared the enum.
    pub fn is_declared(&self) -> bool {
        true
    }
}

impl<E: DeserializeOwned> EventProbe<E> {
    /// A reader that skips the events that the chart can no longer hold.
    pub fn dropped(&self) -> Dropped<E> {
        Dropped::NEW
    }
}

impl AnyEvents {
    /// Whether a macro declared the enum.
    pub fn is_declared(&self) -> bool {
        false
    }

    /// A reader that skips the events that the chart can no longer hold.
    pub fn dropped(&self) -> Dropped<IgnoredAny> {
        Dropped::NEW
    }
}

// A synchronous chart stores signals even if it has no events.
impl Serialize for NoEvents {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        match *self {}
    }
}

impl<'de> Deserialize<'de> for NoEvents {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::custom("the save stores an event, and this machine has no events"))
    }
}

/// An event preceded by the name of its variant, so that the variant's number does not matter. The event is left out if
/// it has no payload, and the name is empty if serde does not write it as a variant.
pub struct Named<E>(pub E);

impl<E: Serialize> Serialize for Named<&E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.serialize(Inspector::of(&serializer)) {
            Ok(Outside::Variant { name, has_payload }) => (name, has_payload.then_some(self.0)),
            _ => ("", Some(self.0)),
        }
        .serialize(serializer)
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Named<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (name, event) = deserializer.deserialize_tuple(2, NameAndEvent(PhantomData))?;
        let by_name = || E::deserialize(Renumbered(&name, None::<D>));
        event.map_or_else(by_name, Ok).map(Self)
    }
}

/// A [`Named`] event that is only skipped, so its variant need not exist unless it has a payload.
pub struct Unwanted<E>(PhantomData<E>);

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Unwanted<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, NameAndEvent::<E>(PhantomData)).map(|_| Self(PhantomData))
    }
}

struct NameAndEvent<E>(PhantomData<E>);

impl<'de, E: Deserialize<'de>> Visitor<'de> for NameAndEvent<E> {
    type Value = (Name, Option<E>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name and an event")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<Self::Value, A::Error> {
        let name: Name = pair.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let event = pair.next_element_seed(Renumbered(&name, PhantomData::<E>))?;
        Ok((name, event.ok_or_else(|| Error::invalid_length(1, &self))?))
    }
}

/// Wraps each layer of serde's enum deserialisation, so as to replace the variant's saved number with this name.
struct Renumbered<N, T>(N, T);

impl<'de, E: Deserialize<'de>> DeserializeSeed<'de> for Renumbered<&Name, PhantomData<E>> {
    type Value = Option<E>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<E>, D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de, E: Deserialize<'de>> Visitor<'de> for Renumbered<&Name, PhantomData<E>> {
    type Value = Option<E>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an event, or none if its name says it all")
    }

    fn visit_none<Fault>(self) -> Result<Option<E>, Fault> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<E>, D::Error> {
        if self.0.is("") {
            return E::deserialize(deserializer).map(Some);
        }
        E::deserialize(Renumbered(self.0, Some(deserializer))).map(Some)
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Renumbered<&Name, Option<D>> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        match self.1 {
            Some(deserializer) => deserializer.deserialize_any(visitor),
            None => visitor.visit_str(self.0.as_str()),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        // A `Name` keeps only the start of a long one.
        let variant = variants.iter().copied().find(|variant| self.0.is(variant)).unwrap_or(self.0.as_str());
        match self.1 {
            Some(deserializer) => deserializer.deserialize_enum(name, variants, Renumbered(variant, visitor)),
            None => visitor.visit_enum(StrDeserializer::new(variant)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Renumbered<&str, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        self.1.visit_enum(Renumbered(self.0, access))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Renumbered<&str, A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, A::Variant), A::Error> {
        let (IgnoredAny, payload) = self.1.variant()?;
        Ok((seed.deserialize(StrDeserializer::new(self.0))?, payload))
    }
}
