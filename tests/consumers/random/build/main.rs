//! Writes the charts of each seed.

mod chart;
mod code;
#[path = "../src/dice.rs"]
mod dice;
mod family;
mod tasks;
mod tree;

use std::path::Path;
use std::{env, fs, io};

/// From this seed on, charts are saved, and most have tasks.
const FIRST_SAVED: u64 = 1000;
/// Saved charts are slow to compile. These few exercise every feature between them.
const DEFAULT_SEEDS: &str = "0..24,1002..1003,1004..1005,1009..1010,1031..1032";

fn module(seed: u64) -> String {
    let (size, is_saved) = (if seed % 50 == 21 { 300 } else { 10 }, seed >= FIRST_SAVED);
    let (charts, name) = family::charts(seed, size, is_saved, is_saved && seed % 11 != 10);
    let switches = "|data, switches| [data.left, data.right] = switches";
    let audit = if is_saved { "saved" } else { "unsaved" };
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
