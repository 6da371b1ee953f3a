//! The plugin in a headless `App` with manual time.

mod context;
mod errors;
mod events;
mod leaving;
mod pace;
mod saves;
mod states;
mod support;
mod time;
