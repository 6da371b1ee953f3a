//! Generates a machine's behaviour: choosing and taking transitions. Each module uses only those before it in this
//! list: `notes`, `claims`, `stores`, `timers`, `clauses`, `endings`, `exit`, `enter`, `bindings`, `choose`, `poll`,
//! `take`, then `microstep`, `fused` and `statemate`, and last `reactions`.

mod bindings;
mod choose;
pub mod claims;
mod clauses;
pub mod endings;
pub mod enter;
mod exit;
mod fused;
mod microstep;
pub mod notes;
pub mod poll;
pub mod reactions;
mod statemate;
pub mod stores;
mod take;
pub mod timers;
