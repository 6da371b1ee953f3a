//! A probe on a `Crowd`.

use std::fmt;

use walkon::crowd::{Key, Outcome, Played, Turn};
use walkon::{Crowd, Machine, Step};

use crate::Probe;
use crate::debug_only::IS_ON;
use crate::group::Members;

impl<T: Machine<Event: Clone> + 'static> Probe<T> {
    /// Call this instead of `turn.play(context)`. It also records the watched NPC, and checks breakpoints.
    #[inline(always)]
    pub fn play<C: ?Sized>(&self, key: Key, turn: Turn<'_, T>, context: &mut C) -> Played
    where
        T: Step<C>,
    {
        if IS_ON && self.__follows(key.to_bits()) {
            return self.play_followed(key, turn, context);
        }
        turn.play(context)
    }

    #[cold]
    #[inline(never)]
    fn play_followed<C: ?Sized>(&self, key: Key, turn: Turn<'_, T>, context: &mut C) -> Played
    where
        T: Step<C>,
    {
        match self.__tap(key.to_bits(), &mut ()) {
            Some(mut tap) => turn.play_with(context, &mut tap),
            None => turn.play(context),
        }
    }

    /// Call this instead of `crowd.dispatch(key, context, event, outcome)`. It also records the watched NPC,
    /// and checks breakpoints.
    #[inline]
    pub fn dispatch<C: ?Sized>(
        &self,
        crowd: &mut Crowd<T>,
        key: Key,
        context: &mut C,
        event: &T::Event,
        outcome: &mut Outcome<T::Event>,
    ) -> bool
    where
        T: Step<C>,
    {
        crowd.__event_turn(key, event, outcome).map(|turn| self.play(key, turn, context)).is_some()
    }

    /// Answers the workbench's requests. Call it once in each turn of the game's loop, after the tick, and
    /// also while paused.
    ///
    /// When the workbench needs the watched NPC's context, this calls `lend`, which must build that context
    /// and pass it to [`Visit::play`]. If the workbench sends an event, what the NPC emits goes into
    /// `outcome`.
    #[inline]
    pub fn serve(
        &self,
        crowd: &mut Crowd<T>,
        outcome: &mut Outcome<T::Event>,
        lend: impl FnOnce(Key, Visit<'_, T>) -> Visited,
    ) {
        if IS_ON {
            self.__serve(crowd);
            if let Some(key) = self.__visited().map(Key::from_bits) {
                lend(key, Visit { probe: self, crowd, key, outcome });
            }
        }
    }

    /// Makes the workbench watch this NPC. Call it when the player clicks on one, for example.
    #[inline]
    pub fn pick(&self, key: Key) {
        self.__pick(key.to_bits());
    }
}

/// The workbench's pending work on the watched NPC. [`Probe::serve`] hands it to the game, which calls
/// [`play`](Self::play) with that NPC's context.
pub struct Visit<'a, T: Machine> {
    probe: &'a Probe<T>,
    crowd: &'a mut Crowd<T>,
    key: Key,
    outcome: &'a mut Outcome<T::Event>,
}

/// Proof that [`Visit::play`] was called, so that a visit cannot be forgotten.
#[derive(Debug)]
#[non_exhaustive]
pub struct Visited;

impl<T: Machine<Event: Clone> + 'static> Visit<'_, T> {
    /// The watched NPC, for a context that depends on its parameters.
    #[must_use]
    pub fn machine(&self) -> &T {
        self.crowd.get(self.key).expect("only a member that is there is visited")
    }

    /// Applies any event or rewind that the workbench has asked for, and then reads the NPC's guards and
    /// scores in `context`.
    pub fn play<C: ?Sized>(self, context: &mut C) -> Visited
    where
        T: Step<C>,
    {
        let Self { probe, crowd, key, outcome } = self;
        while let Some(event) = probe.__next_event() {
            probe.dispatch(crowd, key, context, &event, outcome);
        }
        if let Some(machine) = crowd.get_mut(key) {
            probe.__look(machine, context);
        }
        Visited
    }
}

impl<T: Machine> fmt::Debug for Visit<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visit").field("key", &self.key).finish_non_exhaustive()
    }
}

impl<T: Machine> Members<T> for Crowd<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn for_each(&self, mut visit: impl FnMut(u64, &T)) {
        self.iter().for_each(|(key, member)| visit(key.to_bits(), member));
    }

    fn contains(&self, id: u64) -> bool {
        self.get(Key::from_bits(id)).is_some()
    }

    fn change<R>(&mut self, id: u64, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.get_mut(Key::from_bits(id)).map(change)
    }

    fn label(id: u64) -> String {
        Key::from_bits(id).index().to_string()
    }
}
