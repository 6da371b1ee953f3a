//! Usage: editor-probes RUST_ANALYZER FOLDER

mod client;
mod game;
mod names;
mod typing;

use std::collections::BTreeMap;
use std::process::ExitCode;

use client::Client;
use game::Place;

/// For each kind of probe, how many have passed and how many have run.
#[derive(Default)]
struct Report(BTreeMap<&'static str, (usize, usize)>);

impl Report {
    fn check(&mut self, kind: &'static str, place: &Place, has_passed: bool, why: impl Fn() -> String) {
        let (passed, run) = self.0.entry(kind).or_default();
        *passed += usize::from(has_passed);
        *run += 1;
        if !has_passed {
            eprintln!("{kind} at {place:?}: {}", why());
        }
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [program, folder] = &arguments[..] else {
        eprintln!("usage: editor-probes RUST_ANALYZER FOLDER");
        return ExitCode::FAILURE;
    };
    let folder = std::path::absolute(folder).unwrap();
    let files = game::copy_to(&folder);
    let (mut client, mut report) = (Client::start(program, &folder), Report::default());
    for file in &files {
        client.open(&file.uri, &file.text);
    }
    names::probe(&mut client, &files, &mut report);
    typing::probe(&mut client, &files, &mut report);
    for (kind, (passed, run)) in &report.0 {
        println!("{kind}: {passed} of {run}");
    }
    if report.0.values().all(|(passed, run)| passed == run) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
