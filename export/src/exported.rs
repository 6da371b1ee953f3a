//! The trait that `export!` implements for each exported type, and the schema that is derived from it.
#![allow(missing_docs, reason = "only generated code names these")]

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use walkon::__private::mix;
use walkon::crowd::{Key, Outcome, Played, Turn};
use walkon::outline::Outline;
use walkon::save::Lenient;
use walkon::{Chart, Crowd, Machine, Npc, SpawnError, Tuning};

use crate::events::{Cursor, Describer, Events, Value};
use crate::plain::Plain;
use crate::schema::{Case, KindSchema, Scalar, Shape, Type, Types};

pub trait Exported: 'static {
    const NAME: &str;
    const DOCS: &str;
    /// Empties the pools in the shared value.
    const RELEASE: Option<fn(&mut Self::Shared)>;
    type Machine: Machine<Event: Events + Send> + Serialize + Loads + Send + 'static;
    type Origin: Origin<Self::Machine>;
    type Senses: Plain;
    type Shared: Default + Serialize + DeserializeOwned + Send;

    fn play(lent: Lent<'_, Self>, turn: Turn<'_, Self::Machine>) -> Played;
    fn stop(lent: Lent<'_, Self>, crowd: &mut Crowd<Self::Machine>, outcome: &mut Outcome<Event<Self>>);
    fn reclaim(lent: Lent<'_, Self>, member: &mut Self::Machine) -> bool;
    fn params(visit: &mut impl Params<<Self::Machine as Machine>::Data>);
}

/// What a member's context is made of.
pub type Lent<'a, E> = (Key, &'a mut <E as Exported>::Senses, &'a mut <E as Exported>::Shared);
pub(crate) type Event<E> = <<E as Exported>::Machine as Machine>::Event;

/// A chart or an NPC that derives `Deserialize`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be loaded",
    note = "derive `Serialize` and `Deserialize` on it"
)]
pub trait Loads: Sized {
    fn load<S: DeserializeOwned>(json: &[u8]) -> serde_json::Result<(Lenient<Crowd<Self>>, S)>;
}

#[diagnostic::do_not_recommend]
impl<M> Loads for M
where
    Lenient<Crowd<M>>: DeserializeOwned,
{
    fn load<S: DeserializeOwned>(json: &[u8]) -> serde_json::Result<(Lenient<Crowd<Self>>, S)> {
        serde_json::from_slice(json)
    }
}

/// Visits the parameters that the host can read.
pub trait Params<Data> {
    fn param<T: Value>(&mut self, name: &str, docs: &str, field: fn(&Data) -> &T);
}

impl<Data> Params<Data> for Describer<'_> {
    fn param<T: Value>(&mut self, name: &str, docs: &str, _: fn(&Data) -> &T) {
        self.describe(T::CODEC, name, docs);
    }
}

impl<Data> Params<Data> for (Cursor<&mut [u8]>, &Data) {
    fn param<T: Value>(&mut self, _: &str, _: &str, field: fn(&Data) -> &T) {
        self.0.write(T::CODEC, field(self.1));
    }
}

/// The operations that differ between NPCs and charts.
pub trait Origin<M> {
    fn spawn(tuning: &Tuning<M>, seed: u64, index: u64) -> Result<M, SpawnError>;

    /// The outline of each chart, paired with its slot if it is in an NPC.
    fn outlines() -> Vec<(Option<&'static str>, Outline)>;

    fn variants() -> Vec<String> {
        Vec::new()
    }

    fn variant_of(_machine: &M) -> Option<usize> {
        None
    }
}

pub struct FromNpc;
pub struct FromChart;

impl<N: Npc> Origin<N> for FromNpc {
    fn spawn(tuning: &Tuning<N>, seed: u64, index: u64) -> Result<N, SpawnError> {
        tuning.spawn(seed, index)
    }

    fn outlines() -> Vec<(Option<&'static str>, Outline)> {
        Outline::of_npc::<N>().into_iter().map(|(slot, outline)| (Some(slot), outline)).collect()
    }

    fn variants() -> Vec<String> {
        N::VARIANTS.iter().map(|variant| format!("{variant:?}")).collect()
    }

    fn variant_of(npc: &N) -> Option<usize> {
        N::VARIANTS.iter().position(|&variant| variant == npc.variant())
    }
}

impl<C: Chart + Default + 'static> Origin<C> for FromChart {
    fn spawn(tuning: &Tuning<C>, seed: u64, index: u64) -> Result<C, SpawnError> {
        Ok(tuning.tune(C::default().seeded(mix(seed) ^ index)))
    }

    fn outlines() -> Vec<(Option<&'static str>, Outline)> {
        vec![(None, Outline::of_chart::<C>())]
    }
}

/// The number of each state, by its slot and its name.
pub(crate) type StateNumbers = HashMap<(Option<&'static str>, &'static str), u32>;

/// What a crowd needs of its own description.
pub(crate) struct Layout {
    pub states: StateNumbers,
    pub event_size: usize,
    pub event_count: usize,
    pub params_size: usize,
}

pub(crate) fn describe<E: Exported>(types: &mut Types) -> (KindSchema, Layout) {
    let (name, docs) = (E::NAME.to_owned(), E::DOCS.to_owned());
    let senses = match E::Senses::describe(types) {
        Type::Named(name) => name,
        Type::Scalar(_) => String::new(),
    };
    let Type::Named(events) = Event::<E>::describe(types) else { unreachable!("an enum has a name") };
    let (event_size, event_count) = types
        .0
        .iter()
        .rev()
        .find_map(|own| match &own.shape {
            Shape::Events(cases) if own.name == events => Some((own.size, cases.len())),
            _ => None,
        })
        .unwrap_or_default();

    // If a slot's alternative components have states of the same name, those states share a number.
    let (mut numbers, mut cases) = (StateNumbers::new(), Vec::new());
    for (slot, outline) in E::Origin::outlines() {
        for state in outline.states.iter().filter(|state| state.parent.is_some()) {
            numbers.entry((slot, state.name)).or_insert_with(|| {
                let full = slot.map_or(state.name.to_owned(), |slot| format!("{slot}.{}", state.name));
                cases.push(Case::new(&full, state.docs, cases.len() as i64, Vec::new()));
                cases.len() as u32 - 1
            });
        }
    }
    let (states, params) = (format!("{name}State"), format!("{name}Params"));
    types.add(
        &states,
        &format!("The states of `{name}`."),
        size_of::<u32>(),
        Shape::Enum(Scalar::U32, cases),
    );
    let params_size = describe_params::<E>(types, &params);
    let params = (params_size > 0).then_some(params);
    (
        KindSchema { name, docs, id: 0, senses, events, states, params },
        Layout { states: numbers, event_size, event_count, params_size },
    )
}

/// Describes the parameter struct, whose first field is an NPC's variant. Returns its size, which is zero if it is
/// empty.
fn describe_params<E: Exported>(types: &mut Types, name: &str) -> usize {
    let cases = Vec::from_iter(
        (0..).zip(E::Origin::variants()).map(|(value, name)| Case::new(&name, "", value, Vec::new())),
    );
    let variant = (!cases.is_empty()).then(|| {
        let (name, docs) = (format!("{}Variant", E::NAME), format!("The variants of `{}`.", E::NAME));
        types.add(&name, &docs, size_of::<u32>(), Shape::Enum(Scalar::U32, cases))
    });
    let mut cursor = Cursor::new((&mut *types, Vec::new()), 0);
    variant.into_iter().for_each(|ty| cursor.describe_as("variant", "", ty));
    E::params(&mut cursor);
    let (fields, size) = cursor.finish();
    if size > 0 {
        types.add(name, &format!("The parameters of one `{}`.", E::NAME), size, Shape::Struct(fields));
    }
    size
}
