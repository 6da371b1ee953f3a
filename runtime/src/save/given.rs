//! Reading an NPC's `given` values, and saving the struct of its parameters, which another NPC may be given.

use core::cell::RefCell;
use core::ops::Deref;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess};
use serde::ser::{SerializeMap, Serializer};

use super::fields::{Places, Values, ValuesOf, values_of};
use super::inspect::Inspector;
use super::lenient::Load;
use super::misfit::Repairs;
use super::npc::{NpcPlan, source_of};
use super::tag;
use super::wire::{EachEntry, Entries, Name};
use super::word::Word;
use crate::Npc;
use crate::draw::key::Key;
use crate::draw::source::Source;

/// Holds a given value once it has been read. It is shared, because a component's stand-in reads it too.
///
/// As with a [`Probe`](super::component::Probe), Rust dereferences until it finds a `place`.
pub struct SavedGiven<T>(PlainGiven<T>);

/// What [`SavedGiven`] falls back to.
pub struct PlainGiven<T>(RefCell<Option<T>>);

impl<T> Default for SavedGiven<T> {
    fn default() -> Self {
        Self(PlainGiven(RefCell::new(None)))
    }
}

impl<T> Deref for SavedGiven<T> {
    type Target = PlainGiven<T>;

    fn deref(&self) -> &PlainGiven<T> {
        &self.0
    }
}

impl<T: for<'de> Load<'de>> SavedGiven<T> {
    /// A place that passes the value's repairs on, so that a lenient load reaches inside it.
    pub fn place(&self) -> &Self {
        self
    }
}

impl<T> PlainGiven<T> {
    /// A place for any other value.
    pub fn place(&self) -> &Self {
        self
    }

    /// The saved value, or else the `field` of those that the game is loading with.
    pub fn get<N: Npc>(&self, field: fn(N::Given) -> T) -> Option<T>
    where
        T: Clone,
    {
        #[cfg(feature = "std")]
        let supplied = super::tuned::given_while_loading::<N>;
        #[cfg(not(feature = "std"))]
        let supplied = || None;
        self.0.borrow().clone().or_else(|| supplied().map(field))
    }
}

impl<'de, T: Load<'de>> Places<'de> for &SavedGiven<T> {
    const COUNT: usize = 1;

    fn tag(_: usize) -> u8 {
        tag::OPAQUE
    }

    fn read<D: Deserializer<'de>>(
        &mut self,
        _: usize,
        deserializer: D,
        repairs: &mut Repairs,
    ) -> Result<(), D::Error> {
        self.0.0.replace(Some(T::load(deserializer, repairs)?.0));
        Ok(())
    }
}

impl<'de, T: Deserialize<'de>> Places<'de> for &PlainGiven<T> {
    const COUNT: usize = 1;

    fn tag(_: usize) -> u8 {
        tag::of::<T>()
    }

    fn read<D: Deserializer<'de>>(
        &mut self,
        _: usize,
        deserializer: D,
        _: &mut Repairs,
    ) -> Result<(), D::Error> {
        self.0.replace(Some(T::deserialize(deserializer)?));
        Ok(())
    }
}

/// The first key in a binary format. Behind serde's buffer, it is the only sign that the values have type tags.
const BINARY: &str = "";

/// Writes the parameters alone, as a map by name.
pub fn write_params<S: Serializer>(
    plan: &'static NpcPlan,
    params: &impl Values,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let is_binary = !serializer.is_human_readable();
    let inspector = Inspector::of(&serializer);
    let mut map = serializer.serialize_map(Some(plan.params.len() + usize::from(is_binary)))?;
    if is_binary {
        map.serialize_entry(BINARY, &true)?;
    }
    values_of(0, plan.params, params).write_entries(&mut map, inspector)?;
    map.end()
}

/// Reads the parameters into their places.
pub fn read_params<'de, D: Deserializer<'de>, P: Places<'de>>(
    plan: &'static NpcPlan,
    mut places: P,
    deserializer: D,
    repairs: &mut Repairs,
) -> Result<(), D::Error> {
    let values =
        ValuesOf { owner: Some(0), plans: plan.params, places: &mut places, repairs, is_binary: false };
    EachEntry(&mut Reader(values)).deserialize(deserializer)
}

/// The genes for drawing parameters that the save lacks. A parameter struct has no NPC key, so all use the same genes.
pub fn params_source<N: 'static>() -> impl Source + use<N> {
    source_of::<N>(Key::new(0, 0))
}

struct Reader<'a, P>(ValuesOf<'a, P>);

impl<'de, P: Places<'de>> Entries<'de> for Reader<'_, P> {
    fn word<E: Error>(&mut self, key: Name, word: Word<E>) -> Result<(), E> {
        self.0.word(key, word)
    }

    fn entry<A: MapAccess<'de>>(&mut self, name: Name, map: &mut A) -> Result<(), A::Error> {
        if name.is(BINARY) {
            return map.next_value().map(|is_binary| self.0.is_binary = is_binary);
        }
        self.0.entry(name, map)
    }
}
