//! Ticks and spawns a crowd on rayon's threads, with the same results as on one thread.

use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use rayon::prelude::*;

use super::section::{Round, Section};
use super::{Crowd, Key, Outcome, Played, Turn};
use crate::{Machine, Npc, SpawnError};

/// Rows in one job: enough to outweigh handing it to a thread.
const JOB: usize = 4096;

/// The array given to [`Crowd::par_tick`] was shorter than [`Crowd::rows`]. No time has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooFewRows {
    given: usize,
    needed: usize,
}

impl fmt::Display for TooFewRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the crowd has {} rows, but the array for its contexts has only {}",
            self.needed, self.given
        )
    }
}

impl core::error::Error for TooFewRows {}

impl<T: Machine<Event: Send> + Send> Crowd<T> {
    /// [`tick`](Self::tick) on all of rayon's threads. `play` also gets mutable access to the element of `rows` at the
    /// member's [`Key::index`], for whatever the member's context changes.
    ///
    /// # Errors
    ///
    /// If `rows` is too short.
    pub fn par_tick<R: Send>(
        &mut self,
        dt: Duration,
        rows: &mut [R],
        outcome: &mut Outcome<T::Event>,
        play: impl Fn(Key, &mut R, Turn<'_, T>) -> Played + Sync,
    ) -> Result<(), TooFewRows> {
        let too_few = TooFewRows { given: rows.len(), needed: self.rows() };
        let rows = rows.get_mut(..self.rows()).ok_or(too_few)?;
        let times = self.advance(dt);
        let unpaced = (0..rows.len().div_ceil(JOB)).into_par_iter().map(|_| <&mut [_]>::default());
        let jobs = (
            self.members.par_chunks_mut(JOB),
            self.alarms.par_chunks_mut(JOB),
            self.polled.par_chunks_mut(JOB),
            self.stamps.par_chunks_mut(JOB),
            self.pacers.rows.par_chunks_mut(JOB).chain(unpaced),
            rows.par_chunks_mut(JOB),
        );
        let outcomes =
            jobs.into_par_iter().enumerate().map(|(job, (members, alarms, polled, stamps, pacers, rows))| {
                let (first, mut outcome) = (job * JOB, Outcome::new());
                let play = |key: Key, turn: Turn<'_, T>| play(key, &mut rows[key.index() - first], turn);
                Section { first, members, alarms, polled, stamps, pacers }
                    .tick(dt, &mut Round { times, outcome: &mut outcome, play });
                outcome
            });
        for part in outcomes.collect::<Vec<_>>() {
            outcome.emitted.extend(part.emitted);
            outcome.errors.extend(part.errors);
        }
        self.pacers.tidy();
        Ok(())
    }
}

impl<T: Npc + Send> Crowd<T> {
    /// [`spawn`](Self::spawn) on all of rayon's threads.
    ///
    /// # Errors
    ///
    /// The error of the lowest-numbered NPC that cannot be spawned.
    pub fn par_spawn(seed: u64, count: u32) -> Result<Self, SpawnError> {
        let spawn = |index: u32| T::spawn(seed, index.into());
        let members: Vec<_> = (0..count).into_par_iter().map(|index| spawn(index).ok()).collect();
        if let Some((index, _)) = (0..).zip(&members).find(|(_, member)| member.is_none()) {
            spawn(index)?;
        }
        let rows = members.len();
        let alarms = alloc::vec![super::Alarm::AWAKE; rows];
        Ok(Self {
            members,
            alarms,
            polled: alloc::vec![super::Polled::NOTHING; rows],
            stamps: alloc::vec![super::Stamp::default(); rows],
            len: rows,
            ..Self::new()
        })
    }
}
