//! How changed sources reach a running game. The live link [`offer`]s them, and each chart or NPC type takes its own.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Whether this build can reload.
pub const IS_ON: bool = cfg!(all(feature = "hot", debug_assertions));

static GENERATION: AtomicU64 = AtomicU64::new(0);
static BOARD: Mutex<Board> = Mutex::new(Board { sources: BTreeMap::new(), subscribers: Vec::new() });

struct Board {
    /// The last that was offered for each path, for a type that the game has yet to use.
    sources: BTreeMap<String, Arc<str>>,
    subscribers: Vec<&'static dyn Subscriber>,
}

/// The `static` of one chart or NPC type.
pub trait Subscriber: Sync {
    /// Its module and name, such as `game::ai::Guard`.
    fn path(&self) -> &'static str;

    /// Takes `source` or refuses it, and says whether anything has changed. It must not call this module.
    fn consider(&self, source: &str) -> bool;

    /// What has come of the sources so far.
    fn report(&self) -> Report;
}

/// How one chart or NPC type stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// As in [`Subscriber::path`].
    pub path: &'static str,
    /// How many changes it has taken.
    pub reloads: usize,
    /// Why the last source needs a rebuild. Empty if it was taken.
    pub refusals: Vec<Refusal>,
    /// A chart's present `OUTLINE`.
    pub outline: &'static str,
    /// How many machines have been carried over to the last change.
    pub carried: usize,
    /// Each thing that was repaired in them, with the number of machines.
    pub repairs: Vec<(String, usize)>,
}

/// One part of a source that the build has no code for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// As the source names it.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// Such as "the guard `cx.is_dark()` is new".
    pub reason: String,
}

/// Changes whenever a source has been taken, so that what is cached of machines can be dropped.
#[inline(always)]
#[must_use]
pub fn generation() -> u64 {
    if IS_ON { GENERATION.load(Relaxed) } else { 0 }
}

/// Gives the type at `path` its new source. That of a chart is its outline. Call it between ticks.
#[inline]
pub fn offer(path: &str, source: &str) {
    let mut board = lock(&BOARD);
    board.sources.insert(path.into(), source.into());
    for subscriber in board.subscribers.iter().filter(|subscriber| subscriber.path() == path) {
        GENERATION.fetch_add(subscriber.consider(source).into(), Relaxed);
    }
}

/// Call it once for each type, before its first use.
#[inline]
pub fn subscribe(subscriber: &'static dyn Subscriber) {
    let mut board = lock(&BOARD);
    board.subscribers.push(subscriber);
    if let Some(source) = board.sources.get(subscriber.path()) {
        GENERATION.fetch_add(subscriber.consider(source).into(), Relaxed);
    }
}

/// One for each type that the game has used.
#[inline]
#[must_use]
pub fn reports() -> Vec<Report> {
    lock(&BOARD).subscribers.iter().map(|subscriber| subscriber.report()).collect()
}

/// No lock is held across a half-made change, so poisoning is ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
