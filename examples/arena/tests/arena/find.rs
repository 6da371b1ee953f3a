//! `arena find`, as a user runs it.

use arena::ai::Tank;
use serde_json::Value;
use walkon::outline::Outline;
use walkon_lab::cases::Library;

use crate::binary::{arena, outcome};

/// Standard output, or else standard error. Arguments are separated by commas.
fn find(arguments: &str) -> Result<String, String> {
    outcome(arena("find").args(arguments.split(',')))
}

fn best(arguments: &str) -> Value {
    serde_json::from_str::<Value>(&find(&format!("{arguments},--json")).unwrap()).unwrap()["hits"][0].take()
}

#[test]
fn each_kind_of_query_finds_its_chart() {
    for (query, chart) in [
        ("--descriptor,layer=analysers", "RangeFinder"),
        ("--text,waiting lying,--stem", "Lurker"),
        ("--behaviour,withdrawing", "Skirmisher"),
        ("--structure,Attacking on Hit => ?retreat; ?retreat after => Attacking", "Skirmisher"),
        ("--like,AttackPlanner", "AttackPlanner"),
        (
            "--behaviour,Docked,--descriptor,layer=analysers:2,--weight,behaviours=2,--combine,max",
            "StationPlanner",
        ),
    ] {
        assert_eq!(best(&format!("--count,0,{query}"))["case"]["name"], chart, "{query}");
    }
}

#[test]
fn a_saved_library_has_every_chart_and_gives_the_same_answer() {
    let path = format!("{}/find-library.json", env!("CARGO_TARGET_TMPDIR"));
    let query = "--descriptor,win=1,--structure,Attacking => Exploring,--top,40";
    let fresh = find(&format!("--count,3,--rounds,1,--save,{path},{query}")).unwrap();
    assert_eq!(find(&format!("--library,{path},{query}")).unwrap(), fresh);
    assert!(fresh.contains("let npc = arena::ai::Tank::spawn(1, 2)?;"));

    let library = Library::load(&path).unwrap();
    assert_eq!(library.get("tank #2").unwrap().genes::<Tank>().unwrap(), Tank::genes(1, 2).unwrap());
    for (_, outline) in Outline::of_npc::<Tank>() {
        assert!(library.get(outline.name).is_some(), "{}", outline.name);
    }
}

#[test]
fn every_query_of_the_demonstration_has_a_hit() {
    let printed = find("--count,4,--rounds,1,--top,1,--json").unwrap();
    let hits = printed
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["hits"].as_array().unwrap().len());
    assert_eq!(hits.collect::<Vec<_>>(), [1; 5]);
}

#[test]
fn mistakes_are_named() {
    for (arguments, message) in [
        ("--count,0,--descriptor,acuracy=1", "there is no descriptor `acuracy`; did you mean `accuracy`?"),
        ("--count,0,--like,Nobody", "there is no chart `Nobody`; the library has: FuelGauge, "),
        ("--descriptor,win", "write NAME=VALUE"),
        ("--structure,A =>", "character 5: expected a target state"),
        ("--text,fuel,--weight,words=2", "write descriptors, text, behaviours or structure"),
        ("--library,Cargo.toml", "Cargo.toml: this is not a whole `walkon-cases` file"),
    ] {
        let error = find(arguments).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
