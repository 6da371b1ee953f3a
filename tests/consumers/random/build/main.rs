//! Writes the charts of each seed. A chart or an edit that the compiler refuses is drawn again, so
//! the writer need not know every rule of the language.

mod chart;
mod code;
#[path = "../src/dice.rs"]
mod dice;
mod tasks;
mod tree;

use std::path::Path;
use std::{env, fs, io};

use chart::Writer;
use dice::Dice;
use tree::Tree;
use walkon_compiler::{Compiler, Level, Macro};

const SEMANTICS: [&str; 3] = ["", "semantics statemate;", "semantics statemate synchronous;"];
const EDITS: usize = 7;
/// From this seed on, charts are saved, and most have tasks.
const FIRST_SAVED: u64 = 1000;
/// Saved charts are slow to compile. These few exercise every feature between them.
const DEFAULT_SEEDS: &str = "0..24,1002..1003,1004..1005,1009..1010,1031..1032";

/// The first text from `draw` that compiles. Charts that it builds on must be known to `compiler`.
fn accepted(compiler: &mut Compiler, mut draw: impl FnMut() -> String) -> String {
    let mut refusal = String::new();
    for _ in 0..400 {
        let text = draw();
        let diagnostics = compiler.compile_text(Macro::Statechart, &text).diagnostics;
        match diagnostics.iter().find(|diagnostic| diagnostic.level == Level::Error) {
            Some(error) => refusal = format!("{}\n{text}", error.message),
            None => return text,
        }
    }
    panic!("no chart compiles: {refusal}");
}

/// The charts of `seed`, and the name of the one to run.
fn charts(seed: u64) -> (String, &'static str) {
    let (dice, compiler) = (&mut Dice(seed), &mut Compiler::default());
    let has_tasks = seed >= FIRST_SAVED && seed % 11 != 10;
    let semantics = SEMANTICS[if has_tasks { 0 } else { seed as usize % 3 }];
    let header = format!("{semantics} context n: u32; events Event;");
    let saves =
        if seed >= FIRST_SAVED { ", Debug, PartialEq, serde::Serialize, serde::Deserialize" } else { "" };
    let derive = format!("#[derive(Clone{saves})]");
    let random_tree = |dice: &mut Dice, size, has_sub_charts| {
        let mut tree = Tree::random(dice, size, has_sub_charts);
        if has_tasks {
            tree.add_tasks(dice);
        }
        tree
    };
    let (has_sub_chart, is_derived) = (seed % 4 == 1, seed % 5 >= 3);
    let size = if seed % 50 == 21 { 300 } else { 10 };

    let (mut text, mut tree) = (String::new(), Tree::default());
    if has_sub_chart {
        text += &accepted(compiler, || {
            let tree = &random_tree(dice, 4, false);
            format!("{derive} chart Inner {{ {header}\n{}}}\n", Writer { tree, dice, has_tasks }.body(0))
        });
    }
    text += &accepted(compiler, || {
        tree = random_tree(dice, size, has_sub_chart);
        let mut writer = Writer { tree: &tree, dice, has_tasks };
        let (limits, body) = (writer.limits(), writer.body(0));
        format!("{derive} chart Main {{ {header} {limits}\nlet left: bool; let right: bool;\n{body}}}\n")
    });
    if !is_derived {
        return (text, "Main");
    }
    let mut derived = format!("{derive} chart Derived from Main {{ context n: u32;\n}}");
    for _ in 0..EDITS {
        let earlier = derived.strip_suffix('}').unwrap_or_default();
        derived =
            accepted(compiler, || format!("{earlier}{}\n}}", Writer { tree: &tree, dice, has_tasks }.edit()));
    }
    (text + &derived, "Derived")
}

fn module(seed: u64) -> String {
    let (charts, name) = charts(seed);
    let switches = "|data, switches| [data.left, data.right] = switches";
    let audit = if seed >= FIRST_SAVED { "saved" } else { "unsaved" };
    format!(
        "mod seed_{seed} {{ use super::*;\nstatechart! {{\n{charts}\n}}\n\
         pub fn run() -> Outcome {{ compare({name}::new, {switches}, audit::{audit}) }} }}\n\n"
    )
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=WALKON_CHART_SEEDS");
    let seeds = env::var("WALKON_CHART_SEEDS").unwrap_or_else(|_| DEFAULT_SEEDS.to_owned());
    let seeds = seeds.split(',').flat_map(|range| {
        let ends = range.split_once("..").and_then(|(first, end)| first.parse().ok().zip(end.parse().ok()));
        let (first, end): (u64, u64) = ends.expect("WALKON_CHART_SEEDS is ranges, such as 24..50,1005..1030");
        first..end
    });

    let modules: String = seeds.clone().map(module).collect();
    let runs: String = seeds.map(|seed| format!("({seed}, seed_{seed}::run),")).collect();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let source = format!("{modules}pub const RUNS: &[(u64, fn() -> Outcome)] = &[{runs}];\n");
    fs::write(Path::new(&out).join("charts.rs"), source)
}
