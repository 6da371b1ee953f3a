//! Runs the public SCXML cases as generated code. `.ci/conformance` builds this file, with a
//! `cases.rs` that it writes from the suite's folder.

mod script;

use std::process::ExitCode;

use script::{Call, Leaves, Outcome};
use walkon::prelude::*;

macro_rules! case {
    ($chart:literal) => {{
        statechart! { chart Case from scxml $chart; }
        ($chart.to_owned(), run($chart, Case::new(), CaseEvent::from_name))
    }};
}

fn run<M: Step<()>>(chart: &str, mut machine: M, event: fn(&str) -> M::Event) -> Outcome {
    script::follow(chart, &mut |call| {
        match call {
            Call::Start => machine.start(&mut ()),
            Call::Tick(dt) => machine.tick(&mut (), dt),
            Call::Dispatch(name) => machine.dispatch(&mut (), &event(name)),
        }?;
        let mut leaves = Leaves::new();
        machine.for_each_active(|state| leaves.extend(state.is_leaf().then(|| state.name().to_owned())));
        Ok(leaves)
    })
}

fn main() -> ExitCode {
    script::report(
        "SCXML cases pass as generated code",
        &include!(concat!(env!("CARGO_MANIFEST_DIR"), "/cases.rs")),
    )
}
