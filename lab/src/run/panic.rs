//! Turning a panic into a value, without printing it.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::{error::Error, fmt};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A panic that [`catch`] stopped. It displays its place and message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panic {
    message: String,
    location: Option<String>,
}

/// Calls `job`, and returns its panic rather than printing it.
///
/// The first call wraps the process's panic hook, which still gets every other panic. Nothing can be
/// caught under `panic = "abort"`.
///
/// # Errors
/// If `job` panics.
pub fn catch<T>(job: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if cfg!(panic = "unwind") && IS_CATCHING.get() {
                // One spelling on every system, so that their shards agree.
                LOCATION.set(info.location().map(|place| place.to_string().replace('\\', "/")));
            } else {
                previous(info);
            }
        }));
    });

    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(job));
    IS_CATCHING.set(was_catching);
    let location = LOCATION.take();
    outcome.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Panic { message: message.into(), location }
    })
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(location) => write!(f, "panicked at {location}: {}", self.message),
            None => write!(f, "panicked: {}", self.message),
        }
    }
}

impl Error for Panic {}
