//! Single edits to running charts. A reload changes a whole type, so each test includes a source of its own.
#![cfg(all(feature = "hot", debug_assertions))]

mod edits;
mod sharing;

use std::path::Path;
use std::time::Duration;

use walkon::__private::reload::{Report, offer, reports};
use walkon::Machine;
use walkon_compiler::{Macro, tool};

/// Declares the charts of a file in `sources/`, and `save`, which reloads them with some texts replaced.
macro_rules! source {
    ($file:literal) => {
        #[allow(unused_imports, reason = "not every test steps a machine itself")]
        use walkon::prelude::*;
        include!(concat!("sources/", $file));

        #[allow(dead_code, reason = "not every test reloads")]
        fn save(edits: &[(&str, &str)]) -> Vec<walkon::__private::reload::Report> {
            crate::save(module_path!(), include_str!(concat!("sources/", $file)), edits)
        }
    };
}
pub(crate) use source;

/// Does what `cargo walkon open` does when the file is saved, and gives the reports of the charts that are in use.
fn save(module: &str, source: &str, edits: &[(&str, &str)]) -> Vec<Report> {
    let mut source = source.to_owned();
    for (old, new) in edits {
        assert!(source.contains(old), "the source has no `{old}`");
        source = source.replace(old, new);
    }
    let mut done: Vec<tool::Analysis> = Vec::new();
    for (start, call) in source.match_indices("statechart! {") {
        // Blank lines keep each item on its line.
        let body = "\n".repeat(source[..start].matches('\n').count())
            + source[start + call.len()..].split("\n}").next().unwrap();
        for tree in tool::declarations(Macro::Statechart, body.parse().unwrap(), Path::new("")).charts {
            let load = |name: String| {
                done.iter().find(|base| base.chart().name().plain() == name).unwrap().load.clone()
            };
            let loads: Vec<_> = tree.bases.iter().map(|base| load(base.name().to_string())).collect();
            let analysis = tool::analyse(tree, &loads, "ai.rs", true);
            assert!(analysis.is_sound(), "{:?}", analysis.diagnostics);
            offer(&format!("{module}::{}", analysis.chart().name()), &analysis.outline(module));
            done.push(analysis);
        }
    }
    reports().into_iter().filter(|report| report.path.starts_with(&format!("{module}::"))).collect()
}

/// What needs a rebuild, each after its line.
fn refusals(reports: &[Report]) -> Vec<String> {
    let all = reports.iter().flat_map(|report| &report.refusals);
    all.map(|refusal| format!("{}:{}: {}", refusal.file, refusal.line, refusal.reason)).collect()
}

fn active(machine: &impl Machine) -> String {
    let mut names = Vec::new();
    machine.for_each_active(|state| names.push(state.name()));
    names.join(" ")
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}
