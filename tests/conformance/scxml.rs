//! Runs SCXML cases, each a chart and a script of events. `.ci/conformance` builds this file, with
//! a `cases.rs` that it writes from the suite's folder.

use std::collections::BTreeSet;
use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::Value;
use walkon::prelude::*;

type Outcome = Result<(), Box<dyn Error>>;

macro_rules! case {
    ($chart:literal, $script:literal) => {{
        statechart! { chart Case from scxml $chart; }
        let leaves = |case: &Case| case.active().filter(|id| id.is_leaf()).map(CaseStateId::name).collect();
        ($chart, run(Case::new(), include_str!($script), CaseEvent::from_name, leaves))
    }};
}

fn run<M: Step<()>>(
    mut machine: M,
    script: &str,
    event: fn(&str) -> M::Event,
    leaves: fn(&M) -> BTreeSet<&'static str>,
) -> Outcome {
    let script: Value = serde_json::from_str(script)?;
    machine.start(&mut ())?;
    compare("at the start", &leaves(&machine), &script["initialConfiguration"])?;
    for step in script["events"].as_array().ok_or("the script has no events")? {
        let name = step["event"]["name"].as_str().ok_or("an event has no name")?;
        machine.tick(&mut (), Duration::from_millis(step["after"].as_u64().unwrap_or(0)))?;
        machine.dispatch(&mut (), &event(name))?;
        compare(&format!("after `{name}`"), &leaves(&machine), &step["nextConfiguration"])?;
    }
    Ok(())
}

fn compare(when: &str, found: &BTreeSet<&str>, expected: &Value) -> Outcome {
    let expected = expected.as_array().ok_or("the script has no configuration")?;
    let expected: BTreeSet<_> = expected.iter().filter_map(Value::as_str).collect();
    if *found == expected { Ok(()) } else { Err(format!("{when}: {found:?}, not {expected:?}").into()) }
}

fn main() -> ExitCode {
    let outcomes: &[(&str, Outcome)] = &include!("cases.rs");
    let mut passed = 0;
    for (path, outcome) in outcomes {
        match outcome {
            Ok(()) => passed += 1,
            Err(error) => eprintln!("{path}: {error}"),
        }
    }
    println!("{passed} of {} SCXML cases pass", outcomes.len());
    if passed > 0 && passed == outcomes.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
