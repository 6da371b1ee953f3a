//! `self.elapsed()`, `advance` and `staggered`. `Play` also saves and loads before every call.

mod advance;
mod elapsed;
mod staggered;

use std::time::Duration;

use crate::tasks::play::Event;

/// Shows in a trace as the whole milliseconds of `time`.
fn said(time: Duration) -> Event {
    Event::Said(time.as_millis() as u32)
}
