//! Follows the script of a public SCXML case, and reports on a set of cases.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::Value;

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The names of the active leaves.
pub type Leaves = BTreeSet<String>;

pub enum Call<'a> {
    Start,
    Tick(Duration),
    /// An event, by its name in SCXML.
    Dispatch(&'a str),
}

/// Makes the calls of the script that lies beside the file `chart`.
pub fn follow(chart: &str, call: &mut dyn FnMut(Call) -> Outcome<Leaves>) -> Outcome {
    let script: Value = serde_json::from_str(&fs::read_to_string(Path::new(chart).with_extension("json"))?)?;
    compare("at the start", &call(Call::Start)?, &script["initialConfiguration"])?;
    for step in script["events"].as_array().ok_or("the script has no events")? {
        let name = step["event"]["name"].as_str().ok_or("an event has no name")?;
        call(Call::Tick(Duration::from_millis(step["after"].as_u64().unwrap_or(0))))?;
        compare(&format!("after `{name}`"), &call(Call::Dispatch(name))?, &step["nextConfiguration"])?;
    }
    Ok(())
}

pub fn compare(when: &str, found: &Leaves, expected: &Value) -> Outcome {
    let expected: Leaves = serde_json::from_value(expected.clone())?;
    if *found == expected { Ok(()) } else { Err(format!("{when}: {found:?}, not {expected:?}").into()) }
}

/// Names the cases that fail. It is a failure too if there are no cases.
pub fn report(what: &str, outcomes: &[(String, Outcome)]) -> ExitCode {
    let mut passed = 0;
    for (case, outcome) in outcomes {
        match outcome {
            Ok(()) => passed += 1,
            Err(error) => eprintln!("{case}: {error}"),
        }
    }
    println!("{passed} of {} {what}", outcomes.len());
    if passed > 0 && passed == outcomes.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
