//! The plugin in a headless `App` with manual time.

mod cloning;
mod context;
mod errors;
mod events;
mod leaving;
#[cfg(all(feature = "live", debug_assertions))]
mod live;
mod off_stage;
mod pace;
mod parallel;
mod pools;
mod recording;
mod saves;
mod sleep;
mod states;
mod support;
mod time;
