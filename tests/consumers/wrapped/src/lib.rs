//! A `macro_rules!` hands over its fragments in invisible groups, and with the caller's hygiene.
#![cfg(test)]

mod chart;
mod npc;
