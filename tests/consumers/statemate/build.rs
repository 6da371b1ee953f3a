//! Writes each seeded chart in the chart language, with a test.

#[path = "src/model.rs"]
mod model;

use std::path::Path;
use std::{env, fs, io};

use model::{CHARTS, Chart, Target, Transition, Trigger};

fn transition((number, transition): (usize, &Transition)) -> String {
    let trigger = match transition.trigger {
        Some(Trigger::Event(event)) => format!("on E{event} if"),
        Some(Trigger::Entered(state)) => format!("on entered(S{state}) if"),
        Some(Trigger::Exited(state)) => format!("on exited(S{state}) if"),
        None => "when".to_owned(),
    };
    let target = match transition.target {
        Some(Target::State(state)) => format!("S{state}"),
        Some(Target::History(state)) => format!("H{state}"),
        None => String::new(),
    };
    let (tested, not) = (transition.guard.0, if transition.guard.1 { "" } else { "!" });
    let raise = transition.raises.map(|event| format!("raise!(E{event});")).unwrap_or_default();
    let action = format!("log.push(Did::Take({number}, is_in!(S{tested}))); {raise}");
    format!("{trigger} {not}is_in!(S{tested}) => {target} {{ {action} }}\n")
}

fn state(chart: &Chart, id: usize) -> String {
    let own = &chart.states[id];
    let children: String = own.children.iter().map(|&child| state(chart, child)).collect();
    if id == 0 {
        return children;
    }
    let (kind, deep) =
        (if own.is_parallel { "parallel" } else { "state" }, if own.is_deep { "deep" } else { "" });
    let history = if chart.has_history(id) { format!("{deep} history H{id};") } else { String::new() };
    let transitions = chart.transitions.iter().enumerate().filter(|(_, transition)| transition.source == id);
    let transitions: String = transitions.map(transition).collect();
    let blocks = format!("entry {{ log.push(Did::Enter({id})); }} exit {{ log.push(Did::Exit({id})); }}");
    format!("{kind} S{id} {{ {history} {blocks}\n{transitions}{children}}}\n")
}

fn source(seed: u64) -> String {
    let chart = Chart::random(seed);
    let time = if chart.is_synchronous { "synchronous" } else { "" };
    let header = format!("semantics statemate {time}; context log: Vec<Did>; events Event;");
    let chart = format!("chart Random{seed} {{ {header} limits {{ queue: 64 }}\n{}}}", state(&chart, 0));
    let test = format!("#[test] fn chart_{seed}() {{ compare({seed}, Random{seed}::new()); }}");
    format!("walkon::statechart! {{ #[allow(unreachable_state)] {chart} }}\n{test}\n")
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("charts.rs"), (0..CHARTS).map(source).collect::<String>())
}
