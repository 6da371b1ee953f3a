//! Reads a chart's entries, in any order, into a [`Restored`].

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::restored::Restored;
use super::stored::{ReadStored, is_backlog};
use super::timers::SavedTimer;
use super::{ChartPlan, STREAMS};
use crate::random::Stream;
use crate::save::fields::{Places, ValuesOf};
use crate::save::misfit::Repairs;
use crate::save::wire::{
    Bits, EachElement, EachEntry, Entries, Name, check_format, require_entry, unknown_entry,
};
use crate::state::{Node, NodeKind};

/// Reads a chart with `R` regions, `H` history slots and `T` timers, leaving the user's values in
/// their places.
pub fn read_chart<'de, 'r, D: Deserializer<'de>, const R: usize, const H: usize, const T: usize>(
    plan: &'static ChartPlan,
    places: impl Places<'de>,
    stored: impl ReadStored<'de>,
    deserializer: D,
    repairs: &'r mut Repairs,
) -> Result<Restored<'r, R, H, T>, D::Error> {
    let mut reader = Reader {
        restored: Restored::new(plan, repairs),
        places,
        stored,
        has_format: false,
        has_active: false,
    };
    EachEntry(&mut reader).deserialize(deserializer)?;
    require_entry(plan.chart_name(), "format", reader.has_format)?;
    require_entry(plan.chart_name(), "active", reader.has_active)?;
    Ok(reader.restored)
}

/// Reads past the save of any chart.
pub fn skip_chart<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    const NOTHING: ChartPlan = ChartPlan {
        nodes: &[Node::new("a removed component", NodeKind::State, [0, 1, 0, 1, 1])],
        shape: 0,
        signals: &[],
        former_names: &[],
        need_arguments: &[],
        fields: &[],
        histories: &[],
        timers: &[],
    };
    read_chart::<D, 1, 0, 0>(&NOTHING, (), (), deserializer, &mut Repairs::default()).map(drop)
}

struct Reader<'r, P, S, const R: usize, const H: usize, const T: usize> {
    restored: Restored<'r, R, H, T>,
    places: P,
    stored: S,
    has_format: bool,
    has_active: bool,
}

impl<'de, P: Places<'de>, S: ReadStored<'de>, const R: usize, const H: usize, const T: usize> Entries<'de>
    for Reader<'_, P, S, R, H, T>
{
    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        let Self { restored, places, .. } = self;
        let plan = restored.plan;
        match key.as_str() {
            "format" => {
                self.has_format = true;
                check_format(map)
            }
            "shape" => map.next_value().map(|Bits(shape)| restored.is_unchanged = shape == plan.shape),
            "active" => {
                self.has_active = true;
                if map.next_value_seed(Optional(EachElement(&mut |name| restored.activate(name))))? {
                    restored.activate(Name::new(""));
                }
                Ok(())
            }
            "data" => {
                let mut values =
                    ValuesOf { owner: Some(0), plans: plan.fields, places, repairs: restored.repairs };
                map.next_value_seed(EachEntry(&mut values))
            }
            "states" => {
                map.next_value_seed(EachEntry(&mut StateData { plan, places, repairs: restored.repairs }))
            }
            "history" => map.next_value_seed(EachEntry(&mut Histories(restored))),
            "timers" => {
                map.next_value_seed(EachElement(&mut |timer: SavedTimer| restored.claim_timer(&timer)))
            }
            "streams" => map.next_value_seed(EachEntry(&mut Streams(&mut restored.streams))),
            _ if self.stored.read(plan, &key, map)? => Ok(()),
            _ if is_backlog(&key) => map.next_value::<IgnoredAny>().map(drop),
            _ => Err(unknown_entry(plan.chart_name(), &key)),
        }
    }
}

/// Reads an `Option` with the seed inside, and says whether it was `Some`.
struct Optional<S>(S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Optional<S> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Optional<S> {
    type Value = bool;

    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("the active states, or none before the start")
    }

    fn visit_none<E>(self) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_unit<E>(self) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        self.0.deserialize(deserializer).map(|_| true)
    }
}

struct StateData<'a, P> {
    plan: &'static ChartPlan,
    places: &'a mut P,
    repairs: &'a mut Repairs,
}

impl<'de, P: Places<'de>> Entries<'de> for StateData<'_, P> {
    fn entry<A: MapAccess<'de>>(&mut self, state: Name, map: &mut A) -> Result<(), A::Error> {
        let Self { plan, places, repairs } = self;
        let owner = plan.node_named(&state);
        map.next_value_seed(EachEntry(&mut ValuesOf { owner, plans: plan.fields, places: *places, repairs }))
    }
}

struct Histories<'a, 'r, const R: usize, const H: usize, const T: usize>(&'a mut Restored<'r, R, H, T>);

impl<'de, const R: usize, const H: usize, const T: usize> Entries<'de> for Histories<'_, '_, R, H, T> {
    fn entry<A: MapAccess<'de>>(&mut self, name: Name, map: &mut A) -> Result<(), A::Error> {
        let history = self.0.plan.histories.iter().find(|history| name.is_any(history.names));
        map.next_value_seed(EachElement(&mut |state| {
            if let Some(history) = history {
                self.0.remember(history, &state);
            }
        }))
    }
}

struct Streams<'a>(&'a mut [Option<Stream>; 3]);

impl<'de> Entries<'de> for Streams<'_> {
    fn entry<A: MapAccess<'de>>(&mut self, name: Name, map: &mut A) -> Result<(), A::Error> {
        let purpose = STREAMS.iter().position(|purpose| name.is(purpose));
        let purpose = purpose.ok_or_else(|| unknown_entry("streams", &name))?;
        self.0[purpose] = Some(Stream(map.next_value::<Bits>()?.0));
        Ok(())
    }
}
