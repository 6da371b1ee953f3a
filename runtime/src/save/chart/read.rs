//! Reads a chart's entries, in any order, into a [`Restored`].

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::events::Dropped;
use super::restored::Restored;
use super::stored::ReadStored;
use super::{ChartPlan, STREAMS};
use crate::Nanos;
use crate::random::Stream;
use crate::save::fields::{Places, ValuesOf};
use crate::save::misfit::Repairs;
use crate::save::row::TimerRow;
use crate::save::wire::{
    Bits, EachElement, EachEntry, Entries, FORMAT, Name, SavedBits, check_format, require_entry,
    unknown_entry,
};
use crate::save::word::{Word, misplaced};
use crate::state::{Node, NodeKind};

/// Reads a chart with `R` regions, `H` history slots, `T` timers and `M` bytes of marks. The user's values are written
/// to the places that the caller provides.
pub fn read_chart<
    'de,
    'r,
    D: Deserializer<'de>,
    const R: usize,
    const H: usize,
    const T: usize,
    const M: usize,
>(
    plan: &'static ChartPlan,
    places: impl Places<'de>,
    stored: impl ReadStored<'de>,
    stopwatches: &mut [Nanos],
    deserializer: D,
    repairs: &'r mut Repairs,
) -> Result<Restored<'r, R, H, T, M>, D::Error> {
    let mut reader = Reader {
        restored: Restored::new(plan, repairs),
        places,
        stored,
        stopwatches,
        has_format: false,
        has_active: false,
        is_binary: false,
    };
    EachEntry(&mut reader).deserialize(deserializer)?;
    require_entry(plan.chart_name(), "format", reader.has_format)?;
    require_entry(plan.chart_name(), "active", reader.has_active)?;
    reader.stored.find_timers(plan, &|place| reader.restored.timer_at(place));
    reader.restored.settle_tasks();
    Ok(reader.restored)
}

/// Reads past the save of any chart whose events are `E`s.
pub fn skip_chart<'de, E: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    const NOTHING: ChartPlan = ChartPlan {
        nodes: &[Node::new("a removed component", NodeKind::State, [0, 1, 0, 1, 1])],
        shape: 0,
        signals: &[],
        former_names: &[],
        need_arguments: &[],
        fields: &[],
        histories: &[],
        timers: &[],
        stopwatches: &[],
        done: &[],
        marks: &[],
        failures: &[],
    };
    read_chart::<D, 1, 0, 0, 0>(
        &NOTHING,
        (),
        Dropped::<E>::NEW,
        &mut [],
        deserializer,
        &mut Repairs::default(),
    )
    .map(drop)
}

struct Reader<'a, 'r, P, S, const R: usize, const H: usize, const T: usize, const M: usize> {
    restored: Restored<'r, R, H, T, M>,
    places: P,
    stored: S,
    stopwatches: &'a mut [Nanos],
    has_format: bool,
    has_active: bool,
    is_binary: bool,
}

impl<'de, P: Places<'de>, S: ReadStored<'de>, const R: usize, const H: usize, const T: usize, const M: usize>
    Entries<'de> for Reader<'_, '_, P, S, R, H, T, M>
{
    const KEYS: &'static [&'static str] = &[
        "format",
        "shape",
        "active",
        "active is",
        "data",
        "states",
        "history",
        "timers",
        "elapsed",
        "done",
        "marks",
        "streams",
        "deferred",
        "sent",
        "sensed",
        "deferred by name",
        "sent by name",
        "sensed by name",
        "deferred for",
        "sent for",
        "deferred for, by name",
        "sent for, by name",
    ];

    fn word<E: Error>(&mut self, key: Name, word: Word<E>) -> Result<(), E> {
        self.has_active = true;
        if key.is("active") && word.is_none() { Ok(()) } else { Err(misplaced(&key)) }
    }

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        let Self { restored, places, stopwatches, .. } = self;
        let (plan, is_binary) = (restored.plan, self.is_binary);
        match key.as_str() {
            "format" => {
                self.has_format = true;
                check_format(map, FORMAT).map(|format| restored.lists_done = format >= 2)
            }
            "shape" => map.next_value().map(|SavedBits { bits, is_binary }| {
                (restored.is_unchanged, self.is_binary) = (bits == plan.shape, is_binary);
            }),
            "active" => {
                self.has_active = true;
                if map.next_value_seed(Optional(EachElement(&mut |name| restored.activate(name))))? {
                    restored.activate(Name::new(""));
                }
                Ok(())
            }
            "data" => {
                let mut values = ValuesOf {
                    owner: Some(0),
                    plans: plan.fields,
                    places,
                    repairs: restored.repairs,
                    is_binary,
                };
                map.next_value_seed(EachEntry(&mut values))
            }
            "states" => map.next_value_seed(EachEntry(&mut StateData {
                plan,
                places,
                repairs: restored.repairs,
                is_binary,
            })),
            "history" => map.next_value_seed(EachEntry(&mut Histories(restored))),
            "timers" => map.next_value_seed(EachElement(&mut |TimerRow(state, trigger, targets, left)| {
                restored.claim_timer(&(state, trigger, targets, left));
            })),
            "elapsed" => map.next_value_seed(EachElement(&mut |(state, time): (Name, u64)| {
                // If the state no longer reads `self.elapsed()`, its saved time is dropped.
                let node = plan.node_named(&state);
                if let Some(slot) = plan.stopwatches.iter().position(|&own| Some(own) == node) {
                    stopwatches[slot] = Nanos::new(time);
                }
            })),
            "done" => {
                map.next_value_seed(EachElement(&mut |(name, moved_on)| restored.note_done(&name, moved_on)))
            }
            "marks" => map.next_value_seed(EachElement(&mut |(state, name, value)| {
                restored.read_mark(&state, &name, value)
            })),
            "streams" => map.next_value_seed(EachEntry(&mut Streams(&mut restored.streams))),
            _ if self.stored.read(plan, &key, map)? => Ok(()),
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
    is_binary: bool,
}

impl<'de, P: Places<'de>> Entries<'de> for StateData<'_, P> {
    fn entry<A: MapAccess<'de>>(&mut self, state: Name, map: &mut A) -> Result<(), A::Error> {
        let Self { plan, places, repairs, is_binary } = self;
        let owner = plan.node_named(&state);
        map.next_value_seed(EachEntry(&mut ValuesOf {
            owner,
            plans: plan.fields,
            places: *places,
            repairs,
            is_binary: *is_binary,
        }))
    }
}

struct Histories<'a, 'r, const R: usize, const H: usize, const T: usize, const M: usize>(
    &'a mut Restored<'r, R, H, T, M>,
);

impl<'de, const R: usize, const H: usize, const T: usize, const M: usize> Entries<'de>
    for Histories<'_, '_, R, H, T, M>
{
    fn entry<A: MapAccess<'de>>(&mut self, name: Name, map: &mut A) -> Result<(), A::Error> {
        let history = self.0.plan.histories.iter().find(|history| name.is_any(history.names));
        self.0.begin_record(history);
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
