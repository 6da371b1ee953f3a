//! Saves, patches and rollback.

mod round_trip;
