//! A crowd that a host program owns. Its methods take and return bytes, and validate all input.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use walkon::crowd::{Key, Outcome, Played, Turn};
use walkon::{Crowd, Machine, Pace, Tuning};

use crate::error::{Result, Status};
use crate::events::{Cursor, Events, Value};
use crate::exported::{Event, Exported, Layout, Origin, describe};
use crate::ffi::{Foreign, Rows};
use crate::schema::{PAYLOAD, Types};

/// Added to a key, so that no member's id is zero. The low 32 bits are still its row.
const FIRST_ID: u64 = 1 << 32;

/// How many crowds this library has made.
static CREATED: AtomicU32 = AtomicU32::new(0);

fn id_of(key: Key) -> u64 {
    key.to_bits().wrapping_add(FIRST_ID)
}

/// A type-erased crowd.
pub(crate) trait AnyCrowd: Send {
    fn spawn(&mut self, seed: u64, index: u64) -> Result<u64>;
    fn remove(&mut self, id: u64, senses: Foreign<'_>) -> Result;
    fn rows(&self) -> usize;
    fn members(&self) -> Vec<u8>;
    fn event_size(&self) -> usize;
    /// Dispatches to the member `id`, or broadcasts if `id` is `None`.
    fn dispatch(&mut self, id: Option<u64>, event: &[u8], senses: Foreign<'_>) -> Result;
    fn tick(&mut self, dt: Duration, senses: Foreign<'_>) -> Result;
    /// Writes out the emitted events, each preceded by its sender's id.
    fn drain(&mut self, bytes: &mut Vec<u8>);
    fn states(&self, id: u64) -> Result<Vec<u8>>;
    fn params(&self, id: u64) -> Result<Vec<u8>>;
    fn set_pace(&mut self, id: u64, pace: Pace) -> Result;
    fn tune(&mut self, file: &[u8]) -> Result;
    fn save(&self) -> Result<Vec<u8>>;
    fn load(&mut self, bytes: &[u8], may_repair: bool) -> Result;
    /// Returns whether every member has got its places back.
    fn reclaim(&mut self, senses: Foreign<'_>) -> Result<bool>;
}

pub(crate) struct Typed<E: Exported> {
    crowd: Crowd<E::Machine>,
    /// Goes into the ids of members, so that another crowd refuses them.
    mark: u32,
    shared: E::Shared,
    tuning: Tuning<E::Machine>,
    outcome: Outcome<Event<E>>,
    layout: Layout,
    /// The index of the last invalid row of senses that this call had to repair.
    mended: Option<usize>,
}

impl<E: Exported> Typed<E> {
    pub fn create() -> Box<dyn AnyCrowd> {
        let (_, layout) = describe::<E>(&mut Types::default());
        let (shared, tuning) = Default::default();
        let (crowd, mark) = (Crowd::new(), CREATED.fetch_add(1, Ordering::Relaxed));
        Box::new(Self { crowd, mark, shared, tuning, outcome: Outcome::new(), layout, mended: None })
    }

    fn keys(&self) -> Vec<Key> {
        self.crowd.iter().map(|(key, _)| key).collect()
    }

    fn member(&self, id: u64) -> Result<(Key, &E::Machine)> {
        let key = Key::from_bits(id.wrapping_sub(FIRST_ID));
        let member = self.crowd.get(key).ok_or_else(|| {
            let cause = if id == 0 { "the id is null" } else { "it has been removed, or is another crowd's" };
            Status::BadMember
                .because(format_args!("this crowd has no `{}` with the id {id:#x}: {cause}", E::NAME))
        })?;
        Ok((key, member))
    }

    fn event(&self, bytes: &[u8]) -> Result<Event<E>> {
        let kind = Cursor::new(bytes, 0).read(u32::CODEC).unwrap_or(u32::MAX);
        Events::read(kind, &mut Cursor::new(bytes, PAYLOAD)).ok_or_else(|| match self.layout.event_count {
            count if kind as usize >= count => Status::UnknownEvent
                .because(format_args!("`{}` has {count} events, and none has the number {kind}", E::NAME)),
            _ => Status::BadArgument
                .because(format_args!("event {kind} holds a bool, an enum or a time that is not valid")),
        })
    }

    /// Called after all steps have been taken. Returns the first error among them, if any.
    fn verdict(&mut self) -> Result {
        let (errors, mended) = (std::mem::take(&mut self.outcome.errors), self.mended.take());
        if let [(key, error), others @ ..] = &errors[..] {
            let others = if others.is_empty() {
                String::new()
            } else {
                format!(" ({} more members failed)", others.len())
            };
            return Err(Status::StepFailed
                .because(format_args!("the member in row {}: {error}{others}", key.index())));
        }
        mended.map_or(Ok(()), |row| {
            let done = "true, or the enum's first variant, was put in its place";
            Err(Status::BadArgument.because(format_args!(
                "row {row} of the senses held a bool or an enum that is not valid: {done}"
            )))
        })
    }
}

#[inline(always)]
fn player<'a, E: Exported>(
    mut senses: Rows<'a, E::Senses>,
    mended: &'a mut Option<usize>,
    shared: &'a mut E::Shared,
) -> impl FnMut(Key, Turn<'_, E::Machine>) -> Played {
    #[inline(always)]
    move |key, turn| E::play((key, senses.get(key.index(), mended), shared), turn)
}

impl<E: Exported> AnyCrowd for Typed<E> {
    fn spawn(&mut self, seed: u64, index: u64) -> Result<u64> {
        let member = E::Origin::spawn(&self.tuning, seed, index)
            .map_err(|error| Status::SpawnFailed.because(error))?;
        Ok(id_of(self.crowd.__insert_marked(member, self.mark)))
    }

    fn remove(&mut self, id: u64, senses: Foreign<'_>) -> Result {
        let ((key, _), mut senses) = (self.member(id)?, senses.rows(self.rows())?);
        E::stop(
            (key, senses.get(key.index(), &mut self.mended), &mut self.shared),
            &mut self.crowd,
            &mut self.outcome,
        );
        self.verdict()
    }

    fn rows(&self) -> usize {
        self.crowd.rows()
    }

    fn members(&self) -> Vec<u8> {
        self.crowd.iter().flat_map(|(key, _)| id_of(key).to_ne_bytes()).collect()
    }

    fn event_size(&self) -> usize {
        self.layout.event_size
    }

    fn dispatch(&mut self, id: Option<u64>, event: &[u8], senses: Foreign<'_>) -> Result {
        let (event, senses) = (self.event(event)?, senses.rows(self.rows())?);
        let key = id.map(|id| self.member(id)).transpose()?.map(|(key, _)| key);
        let mut play = player::<E>(senses, &mut self.mended, &mut self.shared);
        match key {
            Some(key) => {
                _ = self.crowd.__event_turn(key, &event, &mut self.outcome).map(move |turn| play(key, turn))
            }
            None => self.crowd.broadcast(&event, &mut self.outcome, play),
        }
        self.verdict()
    }

    fn tick(&mut self, dt: Duration, senses: Foreign<'_>) -> Result {
        let senses = senses.rows(self.rows())?;
        self.crowd.tick(dt, &mut self.outcome, player::<E>(senses, &mut self.mended, &mut self.shared));
        self.verdict()
    }

    fn drain(&mut self, bytes: &mut Vec<u8>) {
        let size = size_of::<u64>() + self.layout.event_size;
        bytes.clear();
        bytes.resize(size * self.outcome.emitted.len(), 0);
        for ((key, event), bytes) in self.outcome.emitted.drain(..).zip(bytes.chunks_mut(size)) {
            let (id, bytes) = bytes.split_at_mut(size_of::<u64>());
            id.copy_from_slice(&id_of(key).to_ne_bytes());
            let kind = event.write(&mut Cursor::new(bytes, PAYLOAD));
            Cursor::new(bytes, 0).write(u32::CODEC, &kind);
        }
    }

    fn states(&self, id: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.member(id)?.1.for_each_active(|state| {
            let number = self.layout.states.get(&(state.slot(), state.name()));
            bytes.extend(number.into_iter().flat_map(|number| number.to_ne_bytes()));
        });
        Ok(bytes)
    }

    fn params(&self, id: u64) -> Result<Vec<u8>> {
        let ((_, member), mut bytes) = (self.member(id)?, vec![0; self.layout.params_size]);
        let mut cursor = Cursor::new(&mut bytes[..], 0);
        E::Origin::variant_of(member)
            .into_iter()
            .for_each(|variant| cursor.write(u32::CODEC, &(variant as u32)));
        E::params(&mut (cursor, member.data()));
        Ok(bytes)
    }

    fn set_pace(&mut self, id: u64, pace: Pace) -> Result {
        self.crowd.set_pace(self.member(id)?.0, pace);
        Ok(())
    }

    fn tune(&mut self, file: &[u8]) -> Result {
        self.tuning = Tuning::from_toml(file).map_err(|error| Status::BadTuning.because(error))?;
        let mut first_failure = Ok(());
        for key in self.keys() {
            let retuned = self.crowd.get_mut(key).map_or(Ok(()), |member| self.tuning.retune(member));
            first_failure = first_failure.and(retuned);
        }
        first_failure.map_err(|error| Status::SpawnFailed.because(error))
    }

    fn save(&self) -> Result<Vec<u8>> {
        crate::save(&self.crowd, &self.shared)
    }

    fn load(&mut self, bytes: &[u8], may_repair: bool) -> Result {
        let (crowd, shared) = self.tuning.while_loading(|| crate::load(bytes))?;
        let crowd = if may_repair { Ok(crowd.into_inner()) } else { crowd.into_exact() };
        (self.crowd, self.shared) = (crowd.map_err(|misfit| Status::BadSave.because(misfit))?, shared);
        self.outcome = Outcome::new();
        Ok(())
    }

    fn reclaim(&mut self, senses: Foreign<'_>) -> Result<bool> {
        let release = E::RELEASE.ok_or_else(|| {
            let (name, fix) = (E::NAME, "add `release |shared| shared.POOL.release_everyone();`");
            Status::BadArgument.because(format_args!("`export!` does not name the pools of `{name}`: {fix}"))
        })?;
        let (mut senses, mut has_all) = (senses.rows(self.rows())?, true);
        release(&mut self.shared);
        for key in self.keys() {
            let lent = (key, senses.get(key.index(), &mut self.mended), &mut self.shared);
            has_all &= self.crowd.get_mut(key).is_none_or(|member| E::reclaim(lent, member));
        }
        self.verdict().map(|()| has_all)
    }
}
