//! The table of crowds that hosts hold, each under a handle that is never reused.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::crowd::AnyCrowd;
use crate::error::{Result, Status};

/// A handle has a counter in this many low bits, and this library's `mark` in the bits above.
const COUNT_BITS: u32 = 40;

static HANDLES: Mutex<Handles> = Mutex::new(Handles { count: 0, slots: BTreeMap::new() });

struct Handles {
    count: u64,
    slots: BTreeMap<u64, Slot>,
}

struct Slot {
    kind: u64,
    state: State,
}

/// A call takes its crowd out of the table, so that crowds can tick on several threads, and no lock is held if
/// WebAssembly traps.
enum State {
    Idle(Box<Entry>),
    Busy,
    Panicked,
}

/// A crowd, and the buffers that it last lent to the host. Each list has its own buffer, aligned for any field.
pub(crate) struct Entry {
    pub crowd: Box<dyn AnyCrowd>,
    pub events: Vec<u8>,
    pub lent: [Vec<u64>; 6],
}

fn lock() -> MutexGuard<'static, Handles> {
    HANDLES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The high bits of this library's handles. They differ between two libraries in one process, and are never zero.
fn mark() -> u64 {
    crate::save::hash(&(&raw const HANDLES).addr().to_ne_bytes()) << COUNT_BITS | 1 << COUNT_BITS
}

impl Handles {
    fn slot(&mut self, kind: u64, handle: u64) -> Result<&mut Slot> {
        let refusal = match self.slots.get_mut(&handle) {
            Some(Slot { state: State::Busy, .. }) if !cfg!(target_family = "wasm") => {
                "is in use by another thread"
            }
            Some(slot) if slot.kind == kind => return Ok(slot),
            Some(_) => "is of another type",
            None if handle == 0 => "is null",
            None if handle.wrapping_sub(mark() + 1) < self.count => "has been destroyed",
            None => "is not one of this library's",
        };
        Err(Status::BadHandle.because(format_args!("the crowd {refusal}")))
    }
}

pub(crate) fn add(kind: u64, crowd: Box<dyn AnyCrowd>) -> u64 {
    let (mut handles, entry) = (lock(), Entry { crowd, events: Vec::new(), lent: Default::default() });
    handles.count += 1;
    let handle = mark() + handles.count;
    handles.slots.insert(handle, Slot { kind, state: State::Idle(Box::new(entry)) });
    handle
}

pub(crate) fn destroy(kind: u64, handle: u64) -> Result {
    let mut handles = lock();
    handles.slot(kind, handle)?;
    let slot = handles.slots.remove(&handle);
    // The user's `Drop`s run without the lock.
    drop((handles, slot));
    Ok(())
}

/// Puts a crowd back in the table when its call ends, or marks it as lost if the call panicked.
struct Loan {
    handle: u64,
    state: State,
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(slot) = lock().slots.get_mut(&self.handle) {
            slot.state = std::mem::replace(&mut self.state, State::Busy);
        }
    }
}

pub(crate) fn with_crowd(kind: u64, handle: u64, work: impl FnOnce(&mut Entry) -> Result) -> Result {
    let state = std::mem::replace(&mut lock().slot(kind, handle)?.state, State::Busy);
    let mut loan = Loan { handle, state: State::Panicked };
    // WebAssembly has no threads and does not unwind, so there a busy crowd has panicked too.
    let State::Idle(mut entry) = state else {
        return Err(Status::Panicked
            .because("the crowd was lost in an earlier panic: make a new one, and load a save"));
    };
    let outcome = work(&mut entry);
    loan.state = State::Idle(entry);
    outcome
}
