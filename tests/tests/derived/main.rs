//! Derived charts and transformation rules, through the public API.

mod bases;
mod edits;
mod jumpy;
mod rules;
mod settings;
mod shipped;
mod trace;
