//! Runs the suite's cases in the interpreter, with the compiler as a library. `.ci/conformance`
//! builds this file, and calls it with `scxml CHART..` or with `oracle CASES.jsonl PROGRAM.rs`.

mod log;
mod script;

use std::collections::BTreeMap;
use std::iter::{once, successors};
use std::process::ExitCode;
use std::{env, fs};

use log::Log;
use script::{Call, Leaves, Outcome};
use serde_json::Value;
use walkon_compiler::model::Chart;
use walkon_compiler::model::interpreter::Interpreter;
use walkon_compiler::{Compilation, Compiler, Level, Macro, tree};

fn compile(text: &str) -> Outcome<Compilation> {
    let compilation = Compiler::default().compile_text(Macro::Statechart, text);
    match compilation.diagnostics.iter().find(|diagnostic| diagnostic.level == Level::Error) {
        Some(error) => Err(error.message.clone().into()),
        None => Ok(compilation),
    }
}

/// Makes `call`, in which an event goes by its variant's name.
fn make(call: Call, chart: &Chart, interpreter: &mut Interpreter<String>, log: &mut Log) -> Outcome<Leaves> {
    let outcome = match call {
        Call::Start => interpreter.start(log),
        Call::Tick(dt) => interpreter.tick(log, dt),
        Call::Dispatch(variant) => interpreter.dispatch(log, &[variant.to_owned()]),
    };
    outcome.map_err(|overrun| format!("a limit was passed: {overrun:?}"))?;
    let active = interpreter.active().into_iter().map(|id| &chart[id]);
    Ok(active.filter(|state| state.children.is_empty()).map(|state| state.label.to_string()).collect())
}

/// The variant for each event name of a file. Only the variants' docs keep those names.
fn variants(tree: &tree::Chart) -> BTreeMap<String, String> {
    let declarations = tree.header.events.iter().flat_map(|events| &events.declaration);
    let named = declarations.flat_map(|declaration| &declaration.variants).map(|variant| {
        let docs = variant.attributes.doc_lines().concat();
        (docs.split('`').nth(1).unwrap_or("*").to_owned(), variant.name.to_string())
    });
    named.collect()
}

fn scxml_case(path: &str) -> Outcome {
    let compilation = compile(&format!("chart Case from scxml {path:?};"))?;
    let (chart, variants) = (&compilation.charts[0], variants(&compilation.trees[0]));
    let (interpreter, log) = (&mut Interpreter::new(chart), &mut Log::default());
    script::follow(path, &mut |call| {
        let Call::Dispatch(name) = call else { return make(call, chart, interpreter, log) };
        // As in the generated `from_name`: the longest dotted prefix, or else the catch-all.
        let mut prefixes = successors(Some(name), |name| Some(name.rsplit_once('.')?.0));
        let variant = prefixes.find_map(|prefix| variants.get(prefix)).unwrap_or(&variants["*"]);
        make(Call::Dispatch(variant), chart, interpreter, log)
    })
}

fn oracle_case(case: &Value, text: &str) -> Outcome {
    let chart = &compile(text)?.charts.remove(0);
    let (interpreter, log) = (&mut Interpreter::new(chart), &mut Log::default());
    let events: Vec<String> = serde_json::from_value(case["events"].clone())?;
    for (step, call) in once(Call::Start).chain(events.iter().map(|event| Call::Dispatch(event))).enumerate()
    {
        let (leaves, expected) = (make(call, chart, interpreter, log)?, &case["expected"][step]);
        let (lines, is_finished) = (Value::from(std::mem::take(&mut log.0)), interpreter.is_finished());
        if lines != expected["log"] || expected["finished"] != is_finished {
            return Err(format!("step {step}: {lines} with finished {is_finished}, not {expected}").into());
        }
        if !is_finished {
            script::compare(&format!("step {step}"), &leaves, &expected["active"])?;
        }
    }
    Ok(())
}

/// `program` has the chart of each of `cases`, in the same order.
fn oracle_cases(cases: &str, program: &str) -> Outcome<Vec<(String, Outcome)>> {
    let mut charts = program.split("\nstatechart! {").skip(1).filter_map(|rest| rest.split("\n}").next());
    let run = |line| {
        let (case, text): (Value, _) =
            (serde_json::from_str(line)?, charts.next().ok_or("a case has no chart")?);
        Ok((format!("seed {}", case["seed"]), oracle_case(&case, text)))
    };
    cases.lines().map(run).collect()
}

fn main() -> Outcome<ExitCode> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [kind, charts @ ..] if kind == "scxml" => {
            let outcomes: Vec<_> = charts.iter().map(|path| (path.clone(), scxml_case(path))).collect();
            Ok(script::report("SCXML cases pass in the interpreter", &outcomes))
        }
        [kind, cases, program] if kind == "oracle" => {
            let outcomes = oracle_cases(&fs::read_to_string(cases)?, &fs::read_to_string(program)?)?;
            Ok(script::report("oracle cases pass in the interpreter", &outcomes))
        }
        _ => Err("give `scxml CHART..` or `oracle CASES.jsonl PROGRAM.rs`".into()),
    }
}
