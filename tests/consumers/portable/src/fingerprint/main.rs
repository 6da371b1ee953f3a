//! The entry point for each platform. `.ci/platforms` builds all three.
#![cfg_attr(any(target_os = "none", target_os = "unknown"), no_std, no_main)]

#[cfg(target_os = "none")]
mod firmware;
#[cfg(target_os = "unknown")]
mod wasm;

#[cfg(not(any(target_os = "none", target_os = "unknown")))]
fn main() {
    println!("spawn {}", consumer_portable::spawn_hash(2026));
    println!("run {}", consumer_portable::run_hash(2026));
    println!("steer {}", consumer_portable::steer_hash(2026));
    println!("decide {}", consumer_portable::decide_hash(2026));
}
