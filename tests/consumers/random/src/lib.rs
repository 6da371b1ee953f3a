//! Seeded random charts give the same traces as generated code and through the interpreter.
//!
//! `build/` writes the charts. `WALKON_CHART_SEEDS=24..50,1005..1030` makes it write others. Those
//! from 1000 on have tasks, and are saved and loaded after every call.
#![cfg(test)]

mod audit;
mod claims;
mod compare;
mod coverage;
mod dice;
mod world;

use coverage::{Coverage, FEATURES};

#[allow(unused, deprecated, clippy::all, reason = "random code is not tidy")]
mod charts {
    use walkon::statechart;

    use crate::audit;
    use crate::compare::{Outcome, compare};
    use crate::world::{Event, delay};

    include!(concat!(env!("OUT_DIR"), "/charts.rs"));
}

#[test]
fn generated_code_and_the_interpreter_agree() {
    let (mut coverage, mut differences) = (Coverage::default(), Vec::new());
    for (seed, run) in charts::RUNS {
        match run() {
            Ok(own) => coverage.seen.extend(own.seen),
            Err(difference) => differences.push(format!("seed_{seed}: {difference}")),
        }
    }
    assert!(
        differences.is_empty(),
        "{}\nThe charts are in {}/charts.rs",
        differences.join("\n"),
        env!("OUT_DIR")
    );

    // A few chosen seeds cannot be expected to do everything.
    if option_env!("WALKON_CHART_SEEDS").is_none() {
        let missing: Vec<_> = FEATURES.iter().filter(|&feature| !coverage.seen.contains(feature)).collect();
        assert!(missing.is_empty(), "no run has exercised {missing:?}");
    }
}
