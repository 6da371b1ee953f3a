//! The `diversity` command, and the output options that commands share.

use serde_json::Value;

use crate::binary::Folder;
use crate::layout::assert_keeps_layout;

#[test]
fn varied_tanks_are_told_apart_and_clones_are_not() {
    let folder = Folder::new("diversity");
    let json =
        folder.arena(0, "diversity --count 12 --rounds 4 --populations 2 --json --csv a.csv --html a.html");
    let study: Value = serde_json::from_str(&json.unwrap()).unwrap();
    assert_keeps_layout(&study, include_str!("../fixtures/diversity-1.json"));
    let told_apart = |cast: usize| {
        let populations = study["casts"][cast]["populations"].as_array().unwrap();
        populations.iter().map(|population| population["told_apart"].as_f64().unwrap()).sum::<f64>() / 2.0
    };
    assert!(told_apart(0) < 0.7 && told_apart(3) > 0.8, "{} and {}", told_apart(0), told_apart(3));

    let csv = folder.read("a.csv");
    let first = &study["casts"][0]["populations"][0];
    assert!(csv.lines().nth(1).unwrap().starts_with(&format!("clones,0,{},", first["behaviours"])), "{csv}");
    assert_eq!(csv.lines().count(), 1 + 6 * 2);
    assert_eq!(folder.read("a.html").matches("<svg").count(), 2);
}

#[test]
fn a_bad_path_is_refused_before_the_run() {
    let folder = Folder::new("bad-paths");
    let refusal = |options| folder.arena(0, &format!("diversity --count 1000 {options}")).unwrap_err();
    assert_eq!(refusal("--csv no/a.csv"), "error: cannot write no/a.csv: there is no folder no\n");
    assert_eq!(refusal("--html ."), "error: cannot write .: it is a folder\n");
    assert_eq!(refusal("--csv a --html a"), "error: --csv and --html both name a\n");
}
