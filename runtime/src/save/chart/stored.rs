//! Saves and loads the events that a machine stores: deferred, sent to itself, or waiting for a step.

use core::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::ChartPlan;
use super::events::{Dropped, Named, Unwanted};
use crate::Nanos;
use crate::chart::{Audience, Backlog, Held, Letter, Signal};
use crate::save::dialect::Dialect;
use crate::save::row::EventRow;
use crate::save::wire::{EachElement, Name, Sequence};

/// What a backlog needs to know of the save that it goes into.
pub struct Writer<'a> {
    pub plan: &'a ChartPlan,
    /// Whether each event is [`Named`].
    pub names_events: bool,
    /// Where one of the plan's timers is among the save's `timers`.
    pub place_of_timer: &'a dyn Fn(usize) -> Option<usize>,
}

/// One of a machine's backlogs, or several as a tree of pairs, or `()`.
pub trait WriteStored {
    /// How many entries it writes.
    fn count(&self) -> usize;
    fn write<M: SerializeMap>(&self, writer: &Writer<'_>, map: &mut M) -> Result<(), M::Error>;
}

/// The reading counterpart of `WriteStored`.
pub trait ReadStored<'de> {
    /// Reads the entry `key` if it is this backlog's.
    fn read<A: MapAccess<'de>>(
        &mut self,
        plan: &ChartPlan,
        key: &Name,
        map: &mut A,
    ) -> Result<bool, A::Error>;

    /// Called once all entries are read. Renumbers each due-timer signal from its index in the save's `timers` to the
    /// current chart's timer, or drops the signal if that timer is gone.
    fn find_timers(&mut self, _plan: &ChartPlan, _timer_at: &dyn Fn(usize) -> Option<usize>) {}
}

/// How the items of one kind of backlog are saved.
pub trait Stored: Sized {
    const KEY: &'static str;
    /// The key where each event is [`Named`].
    const NAMED_KEY: &'static str;
    /// The two keys where each row follows the name of its audience, if it can have one.
    const PRIVATE_KEYS: Option<[&'static str; 2]> = None;
    type Event;
    /// What is saved ahead of the event.
    type Note: Serialize;
    type SavedNote: for<'de> Deserialize<'de>;

    fn parts(&self, writer: &Writer<'_>) -> (Self::Note, Option<&Self::Event>);

    /// Rebuilds an item. `None` if the current chart has no use for it.
    fn from_parts(plan: &ChartPlan, note: Self::SavedNote, event: Option<Self::Event>) -> Option<Self>;

    /// The node of the only state that receives the event, or 0 for the whole chart.
    fn audience(&self) -> u16 {
        0
    }

    fn with_audience(self, _node: u16) -> Self {
        self
    }

    /// See [`ReadStored::find_timers`].
    fn with_timer(self, _plan: &ChartPlan, _timer_at: &dyn Fn(usize) -> Option<usize>) -> Option<Self> {
        Some(self)
    }
}

impl<E, A: Audience> Stored for Held<E, A> {
    const KEY: &'static str = "deferred";
    const NAMED_KEY: &'static str = "deferred by name";
    const PRIVATE_KEYS: Option<[&'static str; 2]> = Some(["deferred for", "deferred for, by name"]);
    type Event = E;
    type Note = Option<&'static str>;
    type SavedNote = Option<Name>;

    fn parts(&self, writer: &Writer<'_>) -> (Self::Note, Option<&E>) {
        (self.holder.map(|node| writer.plan.saved_name(node.into())), Some(&self.event))
    }

    fn from_parts(plan: &ChartPlan, holder: Option<Name>, event: Option<E>) -> Option<Self> {
        let holder = holder.and_then(|name| plan.node_named(&name)).and_then(|node| u16::try_from(node).ok());
        Some(Self { event: event?, holder, audience: A::of(0) })
    }

    fn audience(&self) -> u16 {
        self.audience.node()
    }

    fn with_audience(self, node: u16) -> Self {
        Self { audience: A::of(node), ..self }
    }
}

impl<E, A: Audience> Stored for Letter<E, A> {
    const KEY: &'static str = "sent";
    const NAMED_KEY: &'static str = "sent by name";
    const PRIVATE_KEYS: Option<[&'static str; 2]> = Some(["sent for", "sent for, by name"]);
    type Event = E;
    type Note = Option<u64>;
    type SavedNote = Option<u64>;

    fn parts(&self, _: &Writer<'_>) -> (Self::Note, Option<&E>) {
        (self.left.map(Nanos::get), Some(&self.event))
    }

    fn from_parts(_: &ChartPlan, left: Option<u64>, event: Option<E>) -> Option<Self> {
        Some(Self { event: event?, left: left.map(Nanos::new), audience: A::of(0) })
    }

    fn audience(&self) -> u16 {
        self.audience.node()
    }

    fn with_audience(self, node: u16) -> Self {
        Self { audience: A::of(node), ..self }
    }
}

/// A kind of signal. The codes of timers follow those of the plan's signals.
pub enum SignalKind {
    Word(&'static str),
    /// The timer at this place among the save's `timers` has fallen due.
    Timer(usize),
}

const TIMER: &str = "timer ";

impl Serialize for SignalKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Word(word) => serializer.serialize_str(word),
            Self::Timer(place) => {
                let text = heapless::format!(32; "{TIMER}{place}").map_err(serde::ser::Error::custom)?;
                serializer.serialize_str(&text)
            }
        }
    }
}

impl<E> Stored for Signal<E> {
    const KEY: &'static str = "sensed";
    const NAMED_KEY: &'static str = "sensed by name";
    type Event = E;
    type Note = Option<(SignalKind, &'static str)>;
    type SavedNote = Option<(Name, Name)>;

    fn parts(&self, writer: &Writer<'_>) -> (Self::Note, Option<&E>) {
        match self {
            Self::Event(event) => (None, Some(event)),
            Self::Code(code) => {
                let (plan, code) = (writer.plan, usize::from(*code));
                let signal = match code.checked_sub(plan.signals.len()) {
                    None => Some((SignalKind::Word(plan.signals[code].0), plan.signals[code].1)),
                    Some(timer) => (writer.place_of_timer)(timer)
                        .map(|place| (SignalKind::Timer(place), plan.timers[timer].node)),
                };
                (signal.map(|(kind, node)| (kind, plan.saved_name(node))), None)
            }
        }
    }

    fn from_parts(plan: &ChartPlan, note: Self::SavedNote, event: Option<E>) -> Option<Self> {
        let Some((kind, state)) = note else { return event.map(Self::Event) };
        let state = plan.node_named(&state)?;
        let code = match kind.as_str().strip_prefix(TIMER) {
            Some(place) => plan.signals.len().checked_add(place.parse().ok()?)?,
            None => plan.signals.iter().position(|&(own, node)| kind.is(own) && node == state)?,
        };
        u16::try_from(code).ok().map(Self::Code)
    }

    fn with_timer(self, plan: &ChartPlan, timer_at: &dyn Fn(usize) -> Option<usize>) -> Option<Self> {
        let Self::Code(code) = self else { return Some(self) };
        let Some(place) = usize::from(code).checked_sub(plan.signals.len()) else { return Some(self) };
        u16::try_from(plan.signals.len() + timer_at(place)?).ok().map(Self::Code)
    }
}

impl<T: Stored<Event: Serialize>, const N: usize> WriteStored for &Backlog<T, N> {
    fn count(&self) -> usize {
        usize::from(!self.is_empty())
    }

    fn write<M: SerializeMap>(&self, writer: &Writer<'_>, map: &mut M) -> Result<(), M::Error> {
        if self.is_empty() {
            return Ok(());
        }
        let rows = self.iter().map(|item| item.parts(writer));
        if let Some([key, named_key]) =
            T::PRIVATE_KEYS.filter(|_| self.iter().any(|item| item.audience() != 0))
        {
            let rows = self.iter().map(|item| writer.plan.saved_name(item.audience().into())).zip(rows);
            if writer.names_events {
                let rows = rows.map(|(audience, (note, event))| (audience, (note, event.map(Named))));
                map.serialize_entry(named_key, &Sequence(rows))
            } else {
                let rows = rows.map(|(audience, (note, event))| (audience, EventRow(note, event)));
                map.serialize_entry(key, &Sequence(rows))
            }
        } else if writer.names_events {
            map.serialize_entry(T::NAMED_KEY, &Sequence(rows.map(|(note, event)| (note, event.map(Named)))))
        } else {
            map.serialize_entry(T::KEY, &Sequence(rows.map(|(note, event)| EventRow(note, event))))
        }
    }
}

impl<'de, T: Stored<Event: Deserialize<'de>>, const N: usize> ReadStored<'de> for &mut Backlog<T, N> {
    fn read<A: MapAccess<'de>>(
        &mut self,
        plan: &ChartPlan,
        key: &Name,
        map: &mut A,
    ) -> Result<bool, A::Error> {
        let mut all_fit = true;
        let is_own = read_rows::<T, A>(key, map, &mut |audience, note, event| {
            // The private events of a sub-chart that has been removed are dropped.
            let node = audience.map_or(Some(0), |name| u16::try_from(plan.node_named(&name)?).ok());
            let item = node.and_then(|node| Some(T::from_parts(plan, note, event)?.with_audience(node)));
            all_fit &= item.is_none_or(|item| self.push(item));
        })?;
        let too_many = || {
            let (key, chart) = (T::KEY, plan.chart_name());
            Error::custom(format_args!(
                "the save has more `{key}` events than the {N} that `{chart}` can hold"
            ))
        };
        all_fit.then_some(is_own).ok_or_else(too_many)
    }

    fn find_timers(&mut self, plan: &ChartPlan, timer_at: &dyn Fn(usize) -> Option<usize>) {
        self.filter_map(|item| item.with_timer(plan, timer_at));
    }
}

/// Takes a row of `T`s: the name of its audience if it has one, its note and its event.
type TakeRow<'a, T> = &'a mut dyn FnMut(Option<Name>, <T as Stored>::SavedNote, Option<<T as Stored>::Event>);

/// Gives `take` each row of the entry `key`, if that is a backlog of `T`s.
fn read_rows<'de, T: Stored<Event: Deserialize<'de>>, A: MapAccess<'de>>(
    key: &Name,
    map: &mut A,
    take: TakeRow<'_, T>,
) -> Result<bool, A::Error> {
    if key.is(T::KEY) {
        map.next_value_seed(EachElement(&mut |EventRow(note, event)| take(None, note, event)))?;
    } else if key.is(T::NAMED_KEY) {
        map.next_value_seed(EachElement(&mut |(note, event): (_, Option<Named<_>>)| {
            take(None, note, event.map(|named| named.0));
        }))?;
    } else if T::PRIVATE_KEYS.is_some_and(|[own, _]| key.is(own)) {
        map.next_value_seed(EachElement(&mut |(name, EventRow(note, event))| take(Some(name), note, event)))?;
    } else if T::PRIVATE_KEYS.is_some_and(|[_, named]| key.is(named)) {
        map.next_value_seed(EachElement(&mut |(name, (note, event)): (_, (_, Option<Named<_>>))| {
            take(Some(name), note, event.map(|named| named.0));
        }))?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Tried after the machine's own backlogs, to skip any saved backlog that the machine no longer has.
impl<'de, E: Deserialize<'de>> ReadStored<'de> for Dropped<E> {
    fn read<A: MapAccess<'de>>(&mut self, _: &ChartPlan, key: &Name, map: &mut A) -> Result<bool, A::Error> {
        Ok(skip::<Held<E>, A>(key, map)?
            || skip::<Letter<E>, A>(key, map)?
            || skip::<Signal<E>, A>(key, map)?)
    }
}

fn skip<'de, T: Stored<Event: Deserialize<'de>>, A: MapAccess<'de>>(
    key: &Name,
    map: &mut A,
) -> Result<bool, A::Error> {
    if key.is(T::KEY) {
        map.next_value_seed(Skip::<(T::SavedNote, Option<T::Event>)>(PhantomData))?;
    } else if key.is(T::NAMED_KEY) {
        // The name does not matter, so the event need not exist any more unless it has a payload.
        map.next_value_seed(Skip::<(T::SavedNote, Option<Unwanted<T::Event>>)>(PhantomData))?;
    } else if T::PRIVATE_KEYS.is_some_and(|[own, _]| key.is(own)) {
        map.next_value_seed(Skip::<(Name, (T::SavedNote, Option<T::Event>))>(PhantomData))?;
    } else if T::PRIVATE_KEYS.is_some_and(|[_, named]| key.is(named)) {
        map.next_value_seed(Skip::<(Name, (T::SavedNote, Option<Unwanted<T::Event>>))>(PhantomData))?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// Reads past a list of `R`s. It uses their type only where the format needs it.
struct Skip<R>(PhantomData<R>);

impl<'de, R: Deserialize<'de>> DeserializeSeed<'de> for Skip<R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if deserializer.is_human_readable() || Dialect::of_error::<D::Error>().is_self_describing_binary() {
            return IgnoredAny::deserialize(deserializer).map(drop);
        }
        EachElement(&mut drop::<R>).deserialize(deserializer)
    }
}

impl WriteStored for () {
    fn count(&self) -> usize {
        0
    }

    fn write<M: SerializeMap>(&self, _: &Writer<'_>, _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl<A: WriteStored, B: WriteStored> WriteStored for (A, B) {
    fn count(&self) -> usize {
        self.0.count() + self.1.count()
    }

    fn write<M: SerializeMap>(&self, writer: &Writer<'_>, map: &mut M) -> Result<(), M::Error> {
        self.0.write(writer, map)?;
        self.1.write(writer, map)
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

    fn find_timers(&mut self, plan: &ChartPlan, timer_at: &dyn Fn(usize) -> Option<usize>) {
        self.0.find_timers(plan, timer_at);
        self.1.find_timers(plan, timer_at);
    }
}

impl<'de> ReadStored<'de> for () {
    fn read<A: MapAccess<'de>>(&mut self, _: &ChartPlan, _: &Name, _: &mut A) -> Result<bool, A::Error> {
        Ok(false)
    }
}
