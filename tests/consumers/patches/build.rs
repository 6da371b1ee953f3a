//! Writes the versions of each seeded game as charts and NPCs, with a test.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "src/model.rs"]
mod model;
#[path = "src/patch.rs"]
mod patch;

use std::path::Path;
use std::{env, fs, io};

use model::{Datum, Input, Kind, Name, ROOT, Timer, Version};

const DERIVES: &str = "#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]";

fn was(name: Name) -> String {
    let former: Vec<_> = (0..name.renames).map(|renames| Name { renames, ..name }.to_string()).collect();
    if former.is_empty() { String::new() } else { format!("#[was({})]", former.join(", ")) }
}

fn datum(game: &Version, &Datum { name, input, is_skipped }: &Datum) -> String {
    let input = match input {
        Input::ChartData(id) => game.chart_datum(id).map(|datum| format!("+ self.{}", datum.name)),
        Input::Context => Some("+ log.number".to_owned()),
        Input::Nothing | Input::Param(_) => None,
    };
    let attribute = if is_skipped { "#[serde(skip)]".to_owned() } else { was(name) };
    let (id, input) = (name.id, input.unwrap_or_default());
    format!("{attribute} let {name}: u32 = {id} {input};\n")
}

fn timer(game: &Version, &Timer { millis, is_random, target, .. }: &Timer) -> String {
    let spread = if is_random { format!("..{}ms", millis + 50) } else { String::new() };
    let target = target.map_or_else(|| "{}".to_owned(), |target| format!("{};", game.states[&target].name));
    format!("after {millis}ms{spread} => {target}\n")
}

fn body(game: &Version, id: usize) -> String {
    let state = &game.states[&id];
    let mut text: String = state.data.iter().map(|each| datum(game, each)).collect();
    let names = || state.data.iter().map(|datum| datum.name);
    let changes: String = names().map(|name| format!("self.{name} += 1000;")).collect();
    let reports: String = names().map(|name| format!("log.data.insert({}, self.{name});", name.id)).collect();
    text += &format!("entry {{ log.entered.push({id}); {changes} }} exit {{ {reports} }}\n");
    text.extend(state.history.map(|deep| format!("{} history H{id};\n", if deep { "deep" } else { "" })));
    text.extend(game.hears_done(id).then(|| format!("on done => {{ log.done.push({id}); }}\n")));
    text.extend(state.timers.iter().map(|each| timer(game, each)));
    for &child in &state.children {
        let (name, kind) = (game.states[&child].name, game.states[&child].kind);
        let keyword = match kind {
            Kind::State => "state",
            Kind::Parallel => "parallel",
            Kind::Final => "final",
        };
        text += &format!("{} {keyword} {name} {{\n{}}}\n", was(name), body(game, child));
    }
    text
}

fn chart(game: &Version, number: usize) -> String {
    let states = game.states.iter().filter(|&(&id, _)| id != ROOT);
    let jumps: String = states.map(|(id, state)| format!("on Go({id}) => {};\n", state.name)).collect();
    let body = body(game, ROOT);
    format!(
        "walkon::statechart! {{ {DERIVES} chart Chart{number} {{ context log: Log; events Event;\n{jumps}{body}}} }}\n"
    )
}

fn npc(game: &Version, number: usize) -> String {
    let params = game.params.iter().map(|param| {
        format!("{} {}: u32 in {}..{};\n", was(param.name), param.name, param.low, param.low + 500)
    });
    let fields = game.states[&ROOT].data.iter().filter_map(|datum| match datum.input {
        Input::Param(id) => Some(format!("{}: {},", datum.name, game.param(id)?.name)),
        _ => None,
    });
    let chart = format!("Chart{number} {{ {} }}", fields.collect::<String>());
    let brain = match game.rival {
        None => chart,
        Some(0) => format!("one_of {{ Brain: 1 => {chart} }}"),
        Some(weight) => format!("one_of {{ Brain: 3 => {chart}, {weight} => Idle }}"),
    };
    let extras = game
        .extras
        .iter()
        .map(|&name| format!("{} {name}: Idle {{ pace in 0..100 }} if chance(0.7);\n", was(name)));
    let variants = game.variants.iter().map(|&name| format!("{} variant {name} {{}}\n", was(name)));
    let [params, extras, variants]: [String; 3] = [params.collect(), extras.collect(), variants.collect()];
    let slots = format!("{} {}: {brain};\n{extras}", was(game.brain), game.brain);
    let items = format!("params {{\n{params}}} components {{\n{slots}}}\n{variants}");
    format!("walkon::variants! {{ {DERIVES} npc Npc{number} {{ context Log; events Event; {items}}} }}\n")
}

fn source(seed: u64) -> String {
    let versions = patch::versions(seed);
    let types: String =
        versions.iter().zip(0..).map(|(game, number)| chart(game, number) + &npc(game, number)).collect();
    let list = |kind: &str, function: &str| {
        (0..versions.len()).map(|number| format!("{function}::<{kind}{number}>(),")).collect::<String>()
    };
    let (charts, npcs) = (list("Chart", "Build::of_chart"), list("Npc", "Build::of_npc"));
    let tests = format!(
        "#[test] fn charts() {{ check({seed}, &[{charts}]); }}\n#[test] fn npcs() {{ check({seed}, &[{npcs}]); }}"
    );
    format!("mod seed_{seed} {{ use super::*;\n{types}{tests} }}\n")
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=WALKON_PATCH_SEEDS");
    let seeds = env::var("WALKON_PATCH_SEEDS").unwrap_or_else(|_| "0..3".to_owned());
    let ends = seeds.split_once("..").and_then(|(first, end)| first.parse().ok().zip(end.parse().ok()));
    let (first, end): (u64, u64) = ends.expect("WALKON_PATCH_SEEDS is a range, such as 3..20");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("games.rs"), (first..end).map(source).collect::<String>())
}
