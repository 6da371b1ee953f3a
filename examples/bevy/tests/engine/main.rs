//! The plugin with the parts of Bevy that take long to build.

mod scenes;
mod tuning;
