//! The `diversity` command, and the output options that commands share.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Standard output if it succeeds, and else standard error.
fn arena(arguments: &str, folder: &Path) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
    let output = command.args(arguments.split_whitespace()).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn folder(name: &str) -> std::path::PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn varied_tanks_are_told_apart_and_clones_are_not() {
    let folder = folder("diversity");
    let json =
        arena("diversity --count 12 --rounds 4 --populations 2 --json --csv a.csv --html a.html", &folder);
    let study: Value = serde_json::from_str(&json.unwrap()).unwrap();
    let told_apart = |cast: usize| {
        let populations = study["casts"][cast]["populations"].as_array().unwrap();
        populations.iter().map(|population| population["told_apart"].as_f64().unwrap()).sum::<f64>() / 2.0
    };
    assert!(told_apart(0) < 0.7 && told_apart(3) > 0.8, "{} and {}", told_apart(0), told_apart(3));

    let csv = fs::read_to_string(folder.join("a.csv")).unwrap();
    let first = &study["casts"][0]["populations"][0];
    assert!(csv.lines().nth(1).unwrap().starts_with(&format!("clones,0,{},", first["behaviours"])), "{csv}");
    assert_eq!(csv.lines().count(), 1 + 6 * 2);
    assert_eq!(fs::read_to_string(folder.join("a.html")).unwrap().matches("<svg").count(), 2);
}

#[test]
fn a_bad_path_is_refused_before_the_run() {
    let folder = folder("bad-paths");
    let refusal = |options| arena(&format!("diversity --count 1000 {options}"), &folder).unwrap_err();
    assert_eq!(refusal("--csv no/a.csv"), "error: cannot write no/a.csv: there is no folder no\n");
    assert_eq!(refusal("--html ."), "error: cannot write .: it is a folder\n");
    assert_eq!(refusal("--csv a --html a"), "error: --csv and --html both name a\n");
}
