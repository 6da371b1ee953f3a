//! Per-member paces: the crowd's members that are slowed, hastened, paused or polled less often.

use alloc::vec::Vec;

use super::{Crowd, Key};
use crate::{Machine, Pace, Pacer};

/// The pacers of a crowd. A row with a pacer is never [`AWAKE`](super::Alarm::AWAKE): it gets an alarm that is already
/// due instead. So a tick needs to look for a pacer only when it wakes a sleeping member.
#[derive(Clone, Debug)]
pub struct Pacers {
    /// Indexed by row, up to the last row that has had a pacer. A pacer at full pace is dropped once it has no work
    /// left.
    pub rows: Vec<Option<Pacer>>,
    /// How many are not at full pace.
    paced: usize,
}

impl Pacers {
    pub const NONE: Self = Self { rows: Vec::new(), paced: 0 };

    #[inline]
    pub fn get(&self, index: usize) -> Option<&Pacer> {
        self.rows.get(index)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Pacer> {
        self.rows.get_mut(index)?.as_mut()
    }

    #[inline]
    pub fn take(&mut self, index: usize) -> Option<Pacer> {
        let pacer = self.rows.get_mut(index)?.take()?;
        self.paced -= usize::from(pacer.pace() != Pace::FULL);
        Some(pacer)
    }

    /// The row at `index` must not have a pacer already.
    fn put(&mut self, index: usize, pacer: Pacer) {
        if self.rows.len() <= index {
            self.rows.resize(index + 1, None);
        }
        self.paced += usize::from(pacer.pace() != Pace::FULL);
        self.rows[index] = Some(pacer);
    }

    /// Called after a tick. If no member has a pace, that tick has used up every remaining pacer, so the list is
    /// cleared.
    #[inline]
    pub fn tidy(&mut self) {
        if self.paced == 0 {
            self.rows.clear();
        }
    }
}

impl<T> Crowd<T> {
    /// The pace of the member `key`, which is [`Pace::FULL`] by default.
    #[must_use]
    pub fn pace(&self, key: Key) -> Option<Pace> {
        self.get(key)?;
        Some(self.pacers.get(key.index()).map_or(Pace::FULL, Pacer::pace))
    }

    /// Whether the row at `index` has a member and no pacer.
    #[cfg(feature = "serde")]
    pub(crate) fn can_take_pacer(&self, index: usize) -> bool {
        matches!(self.members.get(index), Some(Some(_))) && self.pacers.get(index).is_none()
    }

    /// Each pacer with its row. A pacer lags by as much as its member does.
    #[cfg(feature = "serde")]
    pub(crate) fn saved_pacers(&self) -> impl Iterator<Item = (u32, &Pacer)> + Clone {
        (0..).zip(&self.pacers.rows).filter_map(|(index, pacer)| Some((index, pacer.as_ref()?)))
    }
}

impl<T: Machine> Crowd<T> {
    /// Slows, hastens or pauses the member `key`, or makes it poll less often. Returns `false` if there is no such
    /// member. Time that the member has accumulated is kept, and setting its current pace again does nothing.
    pub fn set_pace(&mut self, key: Key, pace: Pace) -> bool {
        let Some(old) = self.pace(key) else { return false };
        if old != pace {
            self.wake(key);
            let mut pacer = self.pacers.take(key.index()).unwrap_or(Pacer::new(key.index));
            pacer.set_pace(pace);
            self.put_pacer(key.index(), pacer);
        }
        true
    }

    /// The member at `index` must be up to date, and have no pacer.
    pub(crate) fn put_pacer(&mut self, index: usize, pacer: Pacer) {
        if !pacer.is_spent() {
            self.pacers.put(index, pacer);
        }
        self.rouse(index);
    }
}
