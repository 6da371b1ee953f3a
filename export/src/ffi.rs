//! The C interface, and all the `unsafe` blocks of walkon. `cargo walkon bind c` writes its header, which describes each function.
//!
//! A caller must pass pointers that are null, or are valid for as much as the call says and used by nothing else
//! meanwhile. Everything else is checked.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use walkon::Pace;

use crate::error::{Result, Status};
use crate::handles::{self, Entry};
use crate::plain::Plain;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

fn set_message(message: &str) {
    MESSAGE.set(CString::new(message.replace('\0', " ")).unwrap_or_default());
}

/// Runs one call, and keeps the message of its error or its panic for `walkon_error`.
pub(crate) fn guarded(call: impl FnOnce() -> Result) -> Status {
    let panicked =
        |message: Option<&str>| format!("the NPCs' code panicked: {}", message.unwrap_or("no message"));
    if cfg!(target_family = "wasm") {
        // A panic ends in a trap, which the wrapper catches.
        static HOOK: std::sync::Once = std::sync::Once::new();
        HOOK.call_once(|| {
            std::panic::set_hook(Box::new(move |panic| set_message(&panicked(panic.payload_as_str()))))
        });
    }
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Status::Panicked.because(panicked(message)))
    });
    outcome.map_or_else(|error| (set_message(&error.message), error.status).1, |()| Status::Ok)
}

fn call(kind: u64, crowd: u64, work: impl FnOnce(&mut Entry) -> Result) -> Status {
    guarded(|| handles::with_crowd(kind, crowd, work))
}

pub(crate) fn place<T>(result: Option<&mut T>) -> Result<&mut T> {
    result.ok_or_else(|| Status::BadArgument.because("the pointer for the result is null"))
}

fn seconds(what: &str, seconds: f64) -> Result<Duration> {
    let refusal =
        || Status::BadArgument.because(format_args!("{what} is {seconds:?}, which is no time in seconds"));
    Duration::try_from_secs_f64(seconds).map_err(|_| refusal())
}

/// # Safety
///
/// `data` is null, or valid for reading `length` bytes during `'a`.
unsafe fn bytes<'a>(what: &str, data: *const u8, length: usize) -> Result<&'a [u8]> {
    match (data.is_null(), length) {
        (_, 0) => Ok(&[]),
        (true, _) => Err(Status::BadArgument.because(format_args!("the pointer to {what} is null"))),
        // SAFETY: it is not null, and the caller vouches for the rest.
        (false, _) => Ok(unsafe { std::slice::from_raw_parts(data, length) }),
    }
}

/// The host's array of senses, during one call.
pub(crate) struct Foreign<'a> {
    data: *mut u8,
    rows: usize,
    call: PhantomData<&'a mut [u8]>,
}

impl<'a> Foreign<'a> {
    /// # Safety
    ///
    /// `data` is null, or leads to `rows` of the crowd's senses, which the host has written and nothing else uses during `'a`.
    unsafe fn new(data: *mut u8, rows: usize) -> Self {
        Self { data, rows, call: PhantomData }
    }

    /// The first `needed` rows. `T` must be the crowd's senses, which a wrapper's id has shown that it knows.
    pub fn rows<T: Plain>(self, needed: usize) -> Result<Rows<'a, T>> {
        let (data, rows) = (self.data.cast::<MaybeUninit<T>>(), self.rows);
        if rows < needed {
            let message = format!("the crowd has {needed} rows, but the array of senses has only {rows}");
            Err(Status::ShortArray.because(message))
        } else if needed == 0 {
            Ok(Rows(&mut []))
        } else if data.is_null() || !data.is_aligned() {
            Err(Status::BadArgument.because("the pointer to the senses is null, or is not aligned"))
        } else {
            // SAFETY: it is not null, it is aligned, and `new` was promised at least this many rows.
            Ok(Rows(unsafe { std::slice::from_raw_parts_mut(data, needed) }))
        }
    }
}

/// `T`s that the host has written, and that may be invalid. A row is validated only when it is used.
pub(crate) struct Rows<'a, T>(&'a mut [MaybeUninit<T>]);

impl<T: Plain> Rows<'_, T> {
    /// Borrows a row. A tick cannot stop halfway, so an invalid row is repaired in place, and `mended` gets its index.
    #[inline(always)]
    pub fn get(&mut self, index: usize, mended: &mut Option<usize>) -> &mut T {
        let row = &mut self.0[index];
        // SAFETY: these are the row's own bytes. The host has written its fields, and no padding is read.
        let bytes = unsafe { std::slice::from_raw_parts_mut(row.as_mut_ptr().cast(), size_of::<T>()) };
        if T::read(bytes).is_none() {
            // A function call here would make the crowd's polling loop spill its registers.
            std::hint::cold_path();
            T::mend(bytes);
            *mended = Some(index);
        }
        // SAFETY: `Plain` promises that it is valid now.
        unsafe { row.assume_init_mut() }
    }
}

/// Bytes that a crowd lends to the host. They are valid until the same function is next called on that crowd, or the
/// crowd is destroyed or panics.
#[repr(C)]
struct View {
    data: *const u8,
    size: usize,
}

#[derive(Clone, Copy)]
enum List {
    Events,
    Members,
    States,
    Params,
    Save,
    Reclaimed,
}

fn lend(buffers: &mut [Vec<u64>], list: List, bytes: &[u8], view: &mut View) {
    let (buffer, (words, rest), mut last) = (&mut buffers[list as usize], bytes.as_chunks(), [0; 8]);
    last[..rest.len()].copy_from_slice(rest);
    buffer.clear();
    buffer.extend(words.iter().chain([&last]).map(|&word| u64::from_ne_bytes(word)));
    *view = View { data: buffer.as_ptr().cast(), size: bytes.len() };
}

fn answer(
    kind: u64,
    crowd: u64,
    list: List,
    view: Option<&mut View>,
    ask: impl FnOnce(&mut Entry) -> Result<Vec<u8>>,
) -> Status {
    call(kind, crowd, |entry| {
        let (view, bytes) = (place(view)?, ask(entry)?);
        lend(&mut entry.lent, list, &bytes, view);
        Ok(())
    })
}

fn drain(Entry { crowd, events, lent }: &mut Entry, view: &mut View) {
    crowd.drain(events);
    lend(lent, List::Events, events, view);
}

#[unsafe(no_mangle)]
extern "C" fn walkon_version() -> u32 {
    crate::schema::VERSION
}

#[unsafe(no_mangle)]
extern "C" fn walkon_error() -> *const c_char {
    MESSAGE.with_borrow(|message| message.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn walkon_destroy(kind: u64, crowd: u64) -> Status {
    guarded(|| handles::destroy(kind, crowd))
}

#[unsafe(no_mangle)]
extern "C" fn walkon_spawn(kind: u64, crowd: u64, seed: u64, index: u64, id: Option<&mut u64>) -> Status {
    call(kind, crowd, |entry| place(id).and_then(|id| entry.crowd.spawn(seed, index).map(|new| *id = new)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn walkon_remove(kind: u64, crowd: u64, id: u64, senses: *mut u8, rows: usize) -> Status {
    // SAFETY: the caller vouches for its pointers.
    let senses = unsafe { Foreign::new(senses, rows) };
    call(kind, crowd, |entry| entry.crowd.remove(id, senses))
}

#[unsafe(no_mangle)]
extern "C" fn walkon_rows(kind: u64, crowd: u64, rows: Option<&mut usize>) -> Status {
    call(kind, crowd, |entry| place(rows).map(|rows| *rows = entry.crowd.rows()))
}

#[unsafe(no_mangle)]
extern "C" fn walkon_members(kind: u64, crowd: u64, ids: Option<&mut View>) -> Status {
    answer(kind, crowd, List::Members, ids, |entry| Ok(entry.crowd.members()))
}

/// # Safety
///
/// `event` is null, or leads to one of the crowd's events.
unsafe fn dispatch(kind: u64, crowd: u64, id: Option<u64>, event: *const u8, senses: Foreign<'_>) -> Status {
    call(kind, crowd, |Entry { crowd, .. }| {
        // SAFETY: an event of this crowd has that size.
        let event = unsafe { bytes("the event", event, crowd.event_size()) }?;
        crowd.dispatch(id, event, senses)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn walkon_dispatch(
    kind: u64,
    crowd: u64,
    id: u64,
    event: *const u8,
    senses: *mut u8,
    rows: usize,
) -> Status {
    // SAFETY: the caller vouches for its pointers.
    unsafe { dispatch(kind, crowd, Some(id), event, Foreign::new(senses, rows)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn walkon_broadcast(
    kind: u64,
    crowd: u64,
    event: *const u8,
    senses: *mut u8,
    rows: usize,
) -> Status {
    // SAFETY: the caller vouches for its pointers.
    unsafe { dispatch(kind, crowd, None, event, Foreign::new(senses, rows)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn walkon_tick(
    kind: u64,
    crowd: u64,
    dt: f64,
    senses: *mut u8,
    rows: usize,
    events: Option<&mut View>,
) -> Status {
    // SAFETY: the caller vouches for its pointers.
    let senses = unsafe { Foreign::new(senses, rows) };
    call(kind, crowd, |entry| {
        entry.crowd.tick(seconds("dt", dt)?, senses)?;
        events.into_iter().for_each(|events| drain(entry, events));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn walkon_drain(kind: u64, crowd: u64, events: Option<&mut View>) -> Status {
    call(kind, crowd, |entry| place(events).map(|events| drain(entry, events)))
}

#[unsafe(no_mangle)]
extern "C" fn walkon_states(kind: u64, crowd: u64, id: u64, states: Option<&mut View>) -> Status {
    answer(kind, crowd, List::States, states, |entry| entry.crowd.states(id))
}

#[unsafe(no_mangle)]
extern "C" fn walkon_params(kind: u64, crowd: u64, id: u64, params: Option<&mut View>) -> Status {
    answer(kind, crowd, List::Params, params, |entry| entry.crowd.params(id))
}

#[unsafe(no_mangle)]
extern "C" fn walkon_set_pace(
    kind: u64,
    crowd: u64,
    id: u64,
    period: f64,
    numerator: u32,
    denominator: u32,
) -> Status {
    call(kind, crowd, |entry| {
        entry.crowd.set_pace(id, Pace::every(seconds("the period", period)?).scaled(numerator, denominator))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn walkon_tune(kind: u64, crowd: u64, file: *const u8, size: usize) -> Status {
    // SAFETY: the caller vouches for its pointers.
    call(kind, crowd, |entry| entry.crowd.tune(unsafe { bytes("the tuning", file, size) }?))
}

#[unsafe(no_mangle)]
extern "C" fn walkon_save(kind: u64, crowd: u64, save: Option<&mut View>) -> Status {
    answer(kind, crowd, List::Save, save, |entry| entry.crowd.save())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn walkon_load(
    kind: u64,
    crowd: u64,
    save: *const u8,
    size: usize,
    may_repair: u32,
) -> Status {
    // SAFETY: the caller vouches for its pointers.
    call(kind, crowd, |entry| entry.crowd.load(unsafe { bytes("the save", save, size) }?, may_repair != 0))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn walkon_reclaim(
    kind: u64,
    crowd: u64,
    senses: *mut u8,
    rows: usize,
    has_all: Option<&mut View>,
) -> Status {
    // SAFETY: the caller vouches for its pointers.
    let senses = unsafe { Foreign::new(senses, rows) };
    answer(kind, crowd, List::Reclaimed, has_all, |entry| Ok(vec![entry.crowd.reclaim(senses)?.into()]))
}

/// WebAssembly cannot point into JavaScript's memory, so the wrapper copies arguments into this buffer. The next call
/// may move the buffer.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn walkon_scratch(size: usize) -> *mut u64 {
    thread_local!(static SCRATCH: RefCell<Vec<u64>> = RefCell::default());
    SCRATCH.with_borrow_mut(|words| {
        words.resize(words.len().max(size.div_ceil(size_of::<u64>())), 0);
        words.as_mut_ptr()
    })
}

/// Loads the library at `path`, and gives its schema as JSON. That runs its code, as a game would.
///
/// # Errors
///
/// If it cannot be loaded, or has no `export!`.
#[cfg(feature = "bind")]
pub fn read_schema(path: &std::path::Path) -> std::result::Result<String, String> {
    let cause = |error: libloading::Error| {
        std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string)
    };
    // SAFETY: the user has named this library, or has had it built, for it to be run.
    let library = unsafe { libloading::Library::new(path) }.map_err(cause)?;
    // SAFETY: `export!` defines this function with this type, in every version of the interface.
    let schema = unsafe { library.get::<extern "C" fn() -> *const c_char>("walkon_schema") };
    let text = schema.map_err(|_| "it has no `walkon_export::export!`")?();
    // SAFETY: that is a C string in a `static` of the library, which is still loaded.
    Ok(unsafe { std::ffi::CStr::from_ptr(text) }.to_string_lossy().into_owned())
}
