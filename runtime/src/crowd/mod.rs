//! `Crowd`: many machines under stable keys. A tick touches only the members that have something to do.

mod alarm;
mod key;
mod paces;
#[cfg(feature = "rayon")]
mod parallel;
mod row;
mod scan;
mod section;
mod status;
mod turn;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::time::Duration;

pub use crate::Pace;
pub use key::Key;
#[cfg(feature = "rayon")]
pub use parallel::TooFewRows;
pub use turn::{Outcome, Played, Turn};

use crate::machine::poll::Polled;
use crate::{Machine, Nanos, Npc, Pacer, SpawnError, Step};
use alarm::{Alarm, HORIZON};
use paces::Pacers;
use section::{Round, Section};
use turn::{Cue, Sender};

/// A collection of NPCs or charts that are ticked together. A member that is only waiting for a timer *sleeps*, and
/// costs a tick almost nothing. One that polls costs little more than evaluating its guards.
///
/// The result is the same as ticking every member in the order of [`Key::index`]. For each member with something to do,
/// the crowd calls your closure, which builds that member's context and plays its [`Turn`] in it. So a context can
/// borrow the game's own arrays.
///
/// A crowd does not seed its members. Charts made by `new()` all make the same random draws unless each is `.seeded(n)`
/// with its own `n`, as below.
///
/// ```
/// use core::time::Duration;
/// use walkon::crowd::Outcome;
/// use walkon::{Crowd, prelude::*};
///
/// statechart! {
///     chart Hen {
///         context eggs: u32;
///         events Event { Cluck }
///         every 20s..40s => { *eggs += 1; emit!(Cluck); }
///     }
/// }
///
/// let mut hens: Crowd<Hen> = (0..100).map(|seed| Hen::new().seeded(seed)).collect();
/// let mut eggs = vec![0; hens.rows()];
/// let mut outcome = Outcome::new();
/// hens.tick(Duration::from_secs(60), &mut outcome, |key, turn| turn.play(&mut eggs[key.index()]));
/// assert_eq!(outcome.emitted.len(), eggs.iter().sum::<u32>() as usize);
/// assert!(eggs.iter().all(|laid| (1..=3).contains(laid)));
/// ```
#[derive(Clone, Debug)]
pub struct Crowd<T> {
    members: Vec<Option<T>>,
    /// Each member's wake time. A tick reads nothing else of a sleeping member.
    alarms: Vec<Alarm>,
    /// The guards to poll while each member sleeps, kept here so that a tick need not read the member itself.
    polled: Vec<Polled>,
    stamps: Vec<Stamp>,
    pacers: Pacers,
    /// Free rows. The lowest is reused first, so that a loaded crowd gives out the same keys as the saved one would.
    vacant: BinaryHeap<Reverse<u32>>,
    len: usize,
    /// Nanoseconds since all members were last brought up to date. Always below `HORIZON`.
    now: u64,
    /// The reload generation for which the wake times and polled guards were computed.
    #[cfg(feature = "hot")]
    reloads: u64,
}

/// A row's remaining bookkeeping, kept together so that reading it costs one cache miss.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
struct Stamp {
    /// For a sleeping member, the time up to which its timers have been counted down.
    slept_at: u64,
    generation: u32,
}

impl<T> Default for Crowd<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Crowd<T> {
    /// An empty crowd.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            members: Vec::new(),
            alarms: Vec::new(),
            polled: Vec::new(),
            stamps: Vec::new(),
            pacers: Pacers::NONE,
            vacant: BinaryHeap::new(),
            len: 0,
            now: 0,
            #[cfg(feature = "hot")]
            reloads: 0,
        }
    }

    /// The number of members.
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the crowd has no members.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of rows, vacant ones included. An array of this length can be indexed by every [`Key::index`].
    #[must_use]
    pub fn rows(&self) -> usize {
        self.members.len()
    }

    /// Adds `member`, which starts at its first turn.
    ///
    /// # Panics
    ///
    /// Like a `Vec` past its capacity, if the crowd already has 2³² rows.
    pub fn insert(&mut self, member: T) -> Key {
        let Some(Reverse(index)) = self.vacant.pop() else {
            return self.push_row(0, Some(member));
        };
        (self.members[index as usize], self.alarms[index as usize]) = (Some(member), Alarm::AWAKE);
        self.len += 1;
        Key { index, generation: self.stamps[index as usize].generation }
    }

    /// Like `insert`, but the keys of new rows have `mark` in their top twelve bits, to tell one crowd's from another's.
    /// A crowd that already has rows keeps the mark of its first, which a save preserves.
    #[doc(hidden)]
    pub fn __insert_marked(&mut self, member: T, mark: u32) -> Key {
        const MARK_SHIFT: u32 = 20;
        if !self.vacant.is_empty() {
            return self.insert(member);
        }
        let mark = self.stamps.first().map_or(mark, |first| first.generation >> MARK_SHIFT);
        self.push_row(mark << MARK_SHIFT, Some(member))
    }

    pub(crate) fn push_row(&mut self, generation: u32, member: Option<T>) -> Key {
        let index = u32::try_from(self.rows()).expect("a crowd has at most 2^32 rows");
        self.len += usize::from(member.is_some());
        self.alarms.push(if member.is_some() { Alarm::AWAKE } else { Alarm::NEVER });
        if member.is_none() && generation < u32::MAX {
            self.vacant.push(Reverse(index));
        }
        self.members.push(member);
        self.stamps.push(Stamp { slept_at: 0, generation });
        self.polled.push(Polled::NOTHING);
        Key { index, generation }
    }

    /// The member that `key` names, if it is still there.
    ///
    /// The member's states and data are up to date, but its timers and `elapsed` are behind by its [`lag`](Self::lag),
    /// even while it polls. So call [`next_deadline`](Self::next_deadline) and [`status`](Self::status) on the crowd,
    /// not on the member, and call [`catch_up`](Self::catch_up) before you copy or save a single member.
    #[must_use]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.members
            .get(key.index())?
            .as_ref()
            .filter(|_| self.stamps[key.index()].generation == key.generation)
    }

    /// Every member with its key, in index order. Timers may lag, as with [`get`](Self::get).
    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let rows = (0..).zip(&self.stamps).zip(&self.members);
        rows.filter_map(|((index, &Stamp { generation, .. }), member)| {
            Some((Key { index, generation }, member.as_ref()?))
        })
    }

    /// How far the timers of the member `key` are behind the crowd's clock, because it has been sleeping. While this is
    /// zero, the member that [`get`](Self::get) returns is fully up to date.
    #[must_use]
    pub fn lag(&self, key: Key) -> Option<Duration> {
        self.get(key).map(|_| Duration::from_nanos(self.lag_at(key.index()).get()))
    }

    /// How much of the crowd's time the member at `index` has slept through.
    fn lag_at(&self, index: usize) -> Nanos {
        self.alarms[index].lag(self.stamps[index].slept_at, self.now)
    }

    /// Makes the next tick visit the member at `index`, which must be up to date.
    fn rouse(&mut self, index: usize) {
        if self.pacers.get(index).is_some() {
            (self.alarms[index], self.stamps[index].slept_at) = (Alarm::at(self.now), self.now);
        } else {
            self.alarms[index] = Alarm::AWAKE;
        }
    }

    /// Each row's generation, lag and member.
    #[cfg(feature = "serde")]
    pub(crate) fn saved_rows(&self) -> impl Iterator<Item = (u32, u64, Option<&T>)> + Clone {
        (0..self.rows()).map(|index| {
            (self.stamps[index].generation, self.lag_at(index).get(), self.members[index].as_ref())
        })
    }
}

impl<T: Machine> Crowd<T> {
    /// Borrows the member `key` mutably, after bringing its timers up to date. The next tick visits it again.
    ///
    /// This method has no context to run `advance` blocks in, so any time that a [paced](Self::set_pace) member has
    /// accumulated for them waits for its next turn.
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let (member, pacer) = self.wake(key)?;
        if let Some(pacer) = pacer {
            // The game may step the member, which could put it in a pool's waiting line.
            pacer.must_leave_lines = pacer.pace().is_paused();
        }
        Some(member)
    }

    /// Brings every member's timers up to date, so that none has a [`lag`](Self::lag) until the next tick.
    /// This touches every member, and so does the next tick.
    pub fn catch_up(&mut self) {
        (0..self.rows()).for_each(|index| self.catch_up_row(index, self.lag_at(index)));
    }

    fn wake(&mut self, key: Key) -> Option<(&mut T, Option<&mut Pacer>)> {
        self.get(key)?;
        self.catch_up_row(key.index(), self.lag_at(key.index()));
        Some((self.members[key.index()].as_mut()?, self.pacers.get_mut(key.index())))
    }

    /// Applies the `lag` that the member at `index` has slept through, and makes the next tick visit it.
    pub(crate) fn catch_up_row(&mut self, index: usize, lag: Nanos) {
        let Some(member) = &mut self.members[index] else { return };
        match self.pacers.get_mut(index) {
            Some(pacer) => pacer.sleep(member, lag),
            // A timer can be shorter than the lag only if the chart has changed since it was started.
            None => member.elapse(lag.min(member.time_left())),
        }
        self.rouse(index);
    }

    /// Runs the exit actions of the member `key`, and then removes it, even if they fail. A [paced](Self::set_pace)
    /// member first runs its `advance` blocks for the time that it has accumulated.
    pub fn stop_and_remove<C: ?Sized>(
        &mut self,
        key: Key,
        context: &mut C,
        outcome: &mut Outcome<T::Event>,
    ) -> Option<T>
    where
        T: Step<C>,
    {
        let (member, pacer) = self.wake(key)?;
        let host = &mut Sender { key, emitted: &mut outcome.emitted };
        let result = match pacer {
            Some(pacer) => pacer.stop_with(member, context, host),
            None => member.stop_with(context, host),
        };
        outcome.errors.extend(result.err().map(|error| (key, error)));
        self.remove(key)
    }

    /// Removes the member `key` without running its exit actions. To run them, use
    /// [`stop_and_remove`](Self::stop_and_remove).
    pub fn remove(&mut self, key: Key) -> Option<T> {
        self.get_mut(key)?;
        let generation = &mut self.stamps[key.index()].generation;
        *generation = generation.saturating_add(1);
        // A row that has used up its generations is retired.
        if *generation < u32::MAX {
            self.vacant.push(Reverse(key.index));
        }
        self.alarms[key.index()] = Alarm::NEVER;
        self.pacers.take(key.index());
        self.len -= 1;
        self.members[key.index()].take()
    }

    /// The time until the next timer of the member `key` is due, on the crowd's clock. `None` while that member is
    /// paused.
    #[must_use]
    pub fn next_deadline(&self, key: Key) -> Option<Duration> {
        let mut deadline = self.get(key)?.next_deadline()?;
        if let Some(pacer) = self.pacers.get(key.index()) {
            deadline = pacer.time_for(deadline.into()).to_duration()?;
        }
        Some(deadline.saturating_sub(Duration::from_nanos(self.lag_at(key.index()).get())))
    }

    /// Dispatches `event` to the member `key`. Returns `false` if there is no such member.
    pub fn dispatch<C: ?Sized>(
        &mut self,
        key: Key,
        context: &mut C,
        event: &T::Event,
        outcome: &mut Outcome<T::Event>,
    ) -> bool
    where
        T: Step<C>,
    {
        self.__event_turn(key, event, outcome).map(|turn| turn.play(context)).is_some()
    }

    /// The turn that [`dispatch`](Self::dispatch) plays.
    #[doc(hidden)]
    #[inline]
    pub fn __event_turn<'a>(
        &'a mut self,
        key: Key,
        event: &'a T::Event,
        outcome: &'a mut Outcome<T::Event>,
    ) -> Option<Turn<'a, T>> {
        self.wake(key)?;
        let (member, pacer) = (&mut self.members[key.index()], self.pacers.get_mut(key.index()));
        Some(Turn::new(key, member, pacer, Cue::Event(event), outcome))
    }

    /// Gives `event` to every member that could react to it, in the order of their indices.
    pub fn broadcast(
        &mut self,
        event: &T::Event,
        outcome: &mut Outcome<T::Event>,
        play: impl FnMut(Key, Turn<'_, T>) -> Played,
    ) {
        let times = (self.now, self.now);
        self.whole().broadcast(event, &mut Round { times, outcome, play });
    }

    /// Lets `dt` pass for every member, and calls `play` for those with something to do.
    pub fn tick(
        &mut self,
        dt: Duration,
        outcome: &mut Outcome<T::Event>,
        play: impl FnMut(Key, Turn<'_, T>) -> Played,
    ) {
        let times = self.advance(dt);
        self.whole().tick(dt, &mut Round { times, outcome, play });
        self.pacers.tidy();
    }

    /// Advances the clock, and returns its old and new values.
    fn advance(&mut self, dt: Duration) -> (u64, u64) {
        #[cfg(feature = "hot")]
        if core::mem::replace(&mut self.reloads, crate::reload::generation()) != self.reloads {
            self.catch_up();
        }
        let before = self.now;
        if let Some(after) = before.checked_add(Nanos::from(dt).get()).filter(|&after| after < HORIZON) {
            self.now = after;
            return (before, after);
        }
        // Reset the clock. This is safe because every member is caught up here, and then none depends on it.
        self.now = 0;
        for index in 0..self.rows() {
            self.catch_up_row(index, self.alarms[index].lag(self.stamps[index].slept_at, before));
        }
        (0, 0)
    }

    fn whole(&mut self) -> Section<'_, T> {
        let Self { members, alarms, polled, stamps, pacers, .. } = self;
        Section { first: 0, members, alarms, polled, stamps, pacers: &mut pacers.rows }
    }
}

impl<T: Npc> Crowd<T> {
    /// Spawns the first `count` NPCs of `seed`. NPC number `n` gets the [`Key::index`] `n`.
    ///
    /// # Errors
    ///
    /// The error of the first NPC that cannot be spawned.
    pub fn spawn(seed: u64, count: u32) -> Result<Self, SpawnError> {
        let mut crowd = Self::new();
        crowd.reserve(count as usize);
        for npc in T::population(seed).take(count as usize) {
            crowd.insert(npc?);
        }
        Ok(crowd)
    }
}

impl<T> Crowd<T> {
    fn reserve(&mut self, rows: usize) {
        self.members.reserve(rows);
        self.alarms.reserve(rows);
        self.polled.reserve(rows);
        self.stamps.reserve(rows);
    }
}

impl<T> Extend<T> for Crowd<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        let members = members.into_iter();
        self.reserve(members.size_hint().0.saturating_sub(self.vacant.len()));
        members.for_each(|member| _ = self.insert(member));
    }
}

impl<T> FromIterator<T> for Crowd<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut crowd = Self::new();
        crowd.extend(members);
        crowd
    }
}
