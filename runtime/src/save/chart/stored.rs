//! The events that a machine stores, in a save.

use serde::de::{Deserialize, Error, MapAccess};
use serde::ser::{Serialize, SerializeMap};

use super::ChartPlan;
use crate::Nanos;
use crate::chart::{Backlog, Held, Letter, Signal};
use crate::save::wire::{EachElement, Name, Sequence};

/// One of a machine's backlogs, or several as a tree of pairs, or `()`.
pub trait WriteStored {
    /// How many entries it writes.
    fn count(&self) -> usize;
    fn write<M: SerializeMap>(&self, plan: &ChartPlan, map: &mut M) -> Result<(), M::Error>;
}

/// The same, to read into.
pub trait ReadStored<'de> {
    /// Reads the entry `key` if it is this backlog's.
    fn read<A: MapAccess<'de>>(
        &mut self,
        plan: &ChartPlan,
        key: &Name,
        map: &mut A,
    ) -> Result<bool, A::Error>;
}

/// How the items of one kind of backlog are saved.
pub trait Stored: Sized {
    const KEY: &'static str;
    type Event;
    /// What is saved ahead of the event.
    type Note: Serialize;
    type SavedNote: for<'de> Deserialize<'de>;

    fn parts(&self, plan: &ChartPlan) -> (Self::Note, Option<&Self::Event>);

    /// `None` if today's chart has no use for it.
    fn from_parts(plan: &ChartPlan, note: Self::SavedNote, event: Option<Self::Event>) -> Option<Self>;
}

impl<E> Stored for Held<E> {
    const KEY: &'static str = "deferred";
    type Event = E;
    type Note = Option<&'static str>;
    type SavedNote = Option<Name>;

    fn parts(&self, plan: &ChartPlan) -> (Self::Note, Option<&E>) {
        (self.holder.map(|node| plan.saved_name(node.into())), Some(&self.event))
    }

    fn from_parts(plan: &ChartPlan, holder: Option<Name>, event: Option<E>) -> Option<Self> {
        let holder = holder.and_then(|name| plan.node_named(&name)).and_then(|node| u16::try_from(node).ok());
        Some(Self { event: event?, holder })
    }
}

impl<E> Stored for Letter<E> {
    const KEY: &'static str = "sent";
    type Event = E;
    type Note = Option<u64>;
    type SavedNote = Option<u64>;

    fn parts(&self, _: &ChartPlan) -> (Self::Note, Option<&E>) {
        (self.left.map(Nanos::get), Some(&self.event))
    }

    fn from_parts(_: &ChartPlan, left: Option<u64>, event: Option<E>) -> Option<Self> {
        Some(Self { event: event?, left: left.map(Nanos::new) })
    }
}

impl<E> Stored for Signal<E> {
    const KEY: &'static str = "sensed";
    type Event = E;
    type Note = Option<(&'static str, &'static str)>;
    type SavedNote = Option<(Name, Name)>;

    fn parts(&self, plan: &ChartPlan) -> (Self::Note, Option<&E>) {
        match self {
            Self::Event(event) => (None, Some(event)),
            Self::Code(code) => {
                let signal = plan.signals.get(usize::from(*code));
                (signal.map(|&(kind, node)| (kind, plan.saved_name(node))), None)
            }
        }
    }

    fn from_parts(plan: &ChartPlan, note: Self::SavedNote, event: Option<E>) -> Option<Self> {
        let Some((kind, state)) = note else { return event.map(Self::Event) };
        let state = plan.node_named(&state)?;
        let code = plan.signals.iter().position(|&(own, node)| kind.is(own) && node == state)?;
        u16::try_from(code).ok().map(Self::Code)
    }
}

impl<T: Stored<Event: Serialize>, const N: usize> WriteStored for &Backlog<T, N> {
    fn count(&self) -> usize {
        usize::from(!self.is_empty())
    }

    fn write<M: SerializeMap>(&self, plan: &ChartPlan, map: &mut M) -> Result<(), M::Error> {
        if self.is_empty() {
            return Ok(());
        }
        map.serialize_entry(T::KEY, &Sequence(self.iter().map(|item| item.parts(plan))))
    }
}

impl<'de, T: Stored<Event: Deserialize<'de>>, const N: usize> ReadStored<'de> for &mut Backlog<T, N> {
    fn read<A: MapAccess<'de>>(
        &mut self,
        plan: &ChartPlan,
        key: &Name,
        map: &mut A,
    ) -> Result<bool, A::Error> {
        if !key.is(T::KEY) {
            return Ok(false);
        }
        let mut all_fit = true;
        map.next_value_seed(EachElement(&mut |(note, event)| {
            all_fit &= T::from_parts(plan, note, event).is_none_or(|item| self.push(item));
        }))?;
        let chart = plan.chart_name();
        let too_many = || {
            Error::custom(format_args!(
                "the save has more `{key}` events than the {N} that `{chart}` can hold"
            ))
        };
        all_fit.then_some(true).ok_or_else(too_many)
    }
}

impl WriteStored for () {
    fn count(&self) -> usize {
        0
    }

    fn write<M: SerializeMap>(&self, _: &ChartPlan, _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl<'de> ReadStored<'de> for () {
    fn read<A: MapAccess<'de>>(&mut self, _: &ChartPlan, _: &Name, _: &mut A) -> Result<bool, A::Error> {
        Ok(false)
    }
}

impl<A: WriteStored, B: WriteStored> WriteStored for (A, B) {
    fn count(&self) -> usize {
        self.0.count() + self.1.count()
    }

    fn write<M: SerializeMap>(&self, plan: &ChartPlan, map: &mut M) -> Result<(), M::Error> {
        self.0.write(plan, map)?;
        self.1.write(plan, map)
    }
}

impl<'de, L: ReadStored<'de>, R: ReadStored<'de>> ReadStored<'de> for (L, R) {
    fn read<A: MapAccess<'de>>(
        &mut self,
        plan: &ChartPlan,
        key: &Name,
        map: &mut A,
    ) -> Result<bool, A::Error> {
        Ok(self.0.read(plan, key, map)? || self.1.read(plan, key, map)?)
    }
}

/// Whether `key` is the entry of some kind of backlog.
pub fn is_backlog(key: &Name) -> bool {
    key.is_any(&[Held::<()>::KEY, Letter::<()>::KEY, Signal::<()>::KEY])
}
