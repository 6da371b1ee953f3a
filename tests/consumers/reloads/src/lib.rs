//! A reloaded machine behaves as the edited chart does when it is compiled and given the same save.
//!
//! `build/` writes three versions of each seed's chart. Run them with `cargo test -p consumer-reloads --features hot`.
//! `WALKON_RELOAD_SEEDS=10..20,31..32` makes it write others.
#![cfg(all(test, feature = "hot", debug_assertions))]

mod check;
mod compiled;
mod crowded;
#[path = "../../random/src/dice.rs"]
mod dice;
mod observe;
mod world;

use std::panic::catch_unwind;

use check::{Coverage, FEATURES};

#[allow(unused, deprecated, clippy::all, reason = "random code is not tidy")]
mod charts {
    use walkon::{Machine, statechart, variants};

    use crate::check::{Coverage, check};
    use crate::compiled::Version;
    use crate::world::{Bystander, Event, Subject, World, delay};

    include!(concat!(env!("OUT_DIR"), "/charts.rs"));
}

#[test]
fn reloaded_and_compiled_charts_agree() {
    let (mut coverage, mut failed) = (Coverage::new(), Vec::new());
    for &(seed, run) in charts::RUNS {
        match catch_unwind(run) {
            Ok(own) => own.into_iter().for_each(|(name, count)| *coverage.entry(name).or_default() += count),
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "seeds {failed:?} differ. The charts are in {}/charts.rs", env!("OUT_DIR"));
    println!("{} charts, {} edits: {coverage:#?}", charts::RUNS.len(), charts::EDIT_COUNT);

    // A few chosen seeds cannot be expected to do everything.
    if option_env!("WALKON_RELOAD_SEEDS").is_none() {
        let missing = Vec::from_iter(FEATURES.iter().filter(|&&feature| !coverage.contains_key(feature)));
        assert!(missing.is_empty(), "no reload has met {missing:?}");
    }
}
