//! Many machines under stable keys, of which a tick touches only those with something to do.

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

/// Many NPCs or charts. A member that is only waiting for a timer costs a tick almost nothing, and one
/// that polls costs little more than its guards.
///
/// The result is that of ticking every member in the order of [`Key::index`]. For each one with
/// something to do, the crowd calls a closure, which makes that member's context and plays its
/// [`Turn`] in it. So a context can borrow the game's own arrays.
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
    /// The only thing that a tick reads of a sleeping member.
    alarms: Vec<Alarm>,
    /// The guards to ask while it sleeps, which is all that a tick reads of one that polls.
    polled: Vec<Polled>,
    stamps: Vec<Stamp>,
    pacers: Pacers,
    /// The lowest is used first, so that a loaded crowd gives out the keys that the saved one would.
    vacant: BinaryHeap<Reverse<u32>>,
    len: usize,
    /// Nanoseconds since all members were last brought up to date. It stays below the horizon.
    now: u64,
}

/// What a row holds beside its member and its alarm, together so that it is one cache miss.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
struct Stamp {
    /// For a sleeper, the time up to which its timers have been counted down.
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
        }
    }

    /// How many members it has.
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How long an array must be for every [`Key::index`] to lie in it.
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
    /// Its states and data are up to date. Its timers and `elapsed` are behind by its [`lag`](Self::lag), even
    /// while it polls. So ask the crowd and not the member for its [`next_deadline`](Self::next_deadline)
    /// and [`status`](Self::status), and [`catch_up`](Self::catch_up) before you copy or save it alone.
    #[must_use]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.members
            .get(key.index())?
            .as_ref()
            .filter(|_| self.stamps[key.index()].generation == key.generation)
    }

    /// Every member with its key, in the order of their indices, each as [`get`](Self::get) gives it.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let rows = (0..).zip(&self.stamps).zip(&self.members);
        rows.filter_map(|((index, &Stamp { generation, .. }), member)| {
            Some((Key { index, generation }, member.as_ref()?))
        })
    }

    /// How much of the crowd's time has yet to be taken off the timers of the member that `key` names.
    /// While this is zero, every answer of [`get`](Self::get) is up to date.
    #[must_use]
    pub fn lag(&self, key: Key) -> Option<Duration> {
        self.get(key).map(|_| Duration::from_nanos(self.lag_at(key.index()).get()))
    }

    /// How much of the crowd's time the member at `index` has slept through.
    fn lag_at(&self, index: usize) -> Nanos {
        self.alarms[index].lag(self.stamps[index].slept_at, self.now)
    }

    /// Has the next tick look at the member at `index`, which is up to date.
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
    /// The member that `key` names, with its timers up to date. The next tick looks at it again.
    ///
    /// This has no context, so time that a [paced](Self::set_pace) member has gathered for `advance`
    /// waits for its next turn.
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let (member, pacer) = self.wake(key)?;
        if let Some(pacer) = pacer {
            // The game may step it, and so put it in line for a place.
            pacer.must_leave_lines = pacer.pace().is_paused();
        }
        Some(member)
    }

    /// Brings every member's timers up to date, so that none has a [`lag`](Self::lag) until the next tick.
    /// This touches them all, and so does that tick.
    pub fn catch_up(&mut self) {
        (0..self.rows()).for_each(|index| self.catch_up_row(index, self.lag_at(index)));
    }

    fn wake(&mut self, key: Key) -> Option<(&mut T, Option<&mut Pacer>)> {
        self.get(key)?;
        self.catch_up_row(key.index(), self.lag_at(key.index()));
        Some((self.members[key.index()].as_mut()?, self.pacers.get_mut(key.index())))
    }

    /// Accounts for the `lag` that the member at `index` has slept through, and rouses it.
    pub(crate) fn catch_up_row(&mut self, index: usize, lag: Nanos) {
        let Some(member) = &mut self.members[index] else { return };
        match self.pacers.get_mut(index) {
            Some(pacer) => pacer.sleep(member, lag),
            // Only a patch can have left a timer shorter than the lag.
            None => member.elapse(lag.min(member.time_left())),
        }
        self.rouse(index);
    }

    /// Runs the exit actions of the member that `key` names, and then takes it out, even if they fail.
    /// A [paced](Self::set_pace) member's `advance` first gets the time that has gathered.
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

    /// Takes the member that `key` names out, as it is. No exit action runs: for that, use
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

    /// How long until the next timer of the member that `key` names is due, in the crowd's time.
    /// It is `None` while that member is paused.
    #[must_use]
    pub fn next_deadline(&self, key: Key) -> Option<Duration> {
        let mut deadline = self.get(key)?.next_deadline()?;
        if let Some(pacer) = self.pacers.get(key.index()) {
            deadline = pacer.time_for(deadline.into()).to_duration()?;
        }
        Some(deadline.saturating_sub(Duration::from_nanos(self.lag_at(key.index()).get())))
    }

    /// Gives `event` to the member that `key` names, and says whether there is one.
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

    /// Moves the clock, and returns where it was and is.
    fn advance(&mut self, dt: Duration) -> (u64, u64) {
        let before = self.now;
        if let Some(after) = before.checked_add(Nanos::from(dt).get()).filter(|&after| after < HORIZON) {
            self.now = after;
            return (before, after);
        }
        // With everyone awake, no member depends on the clock, and it can start again.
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
    /// The first `count` NPCs of `seed`, each at the [`Key::index`] that is its own index.
    ///
    /// # Errors
    ///
    /// The first that cannot be spawned.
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
