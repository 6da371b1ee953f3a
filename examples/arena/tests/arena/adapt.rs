//! The `adapt` command, as a user runs it.

use std::process::Command;

use serde_json::Value;

/// Standard output, or standard error if it failed.
fn adapt(arguments: &str, threads: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
    command.current_dir(env!("CARGO_TARGET_TMPDIR")).env("RAYON_NUM_THREADS", threads);
    let output = command.arg("adapt").args(arguments.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_saved_roster_gives_the_same_report_on_any_threads() {
    let small = "--duels 1 --sessions 20 --matches 12 --target 20,80% --json";
    let found = adapt(&format!("{small} --batches 1 --rounds 8 --save-roster adapt.json"), "2").unwrap();
    assert_eq!(adapt(&format!("{small} --roster adapt.json"), "1").unwrap(), found);

    let report: Value = serde_json::from_str(&found).unwrap();
    let rate = |player: &Value, target: usize| player["targets"][target]["won_late"].as_f64().unwrap();
    let players = report["players"].as_array().unwrap();
    assert!(players.iter().map(|player| &player["name"]).eq(["weak", "middling", "strong"]));
    assert!(players.iter().map(|player| rate(player, 1) - rate(player, 0)).sum::<f64>() > 0.3, "{found}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let refusal = |json: &str| {
        std::fs::write(format!("{}/adapt-bad.json", env!("CARGO_TARGET_TMPDIR")), json).unwrap();
        adapt("--roster adapt-bad.json", "1").unwrap_err()
    };
    let empty = r#"{"format": "walkon-roster", "version": 1, "opponents": []}"#;
    assert_eq!(refusal(empty), "error: adapt-bad.json: the roster is empty\n");
    assert!(
        refusal(&empty.replace("roster", "archive")).contains("a `walkon-archive`, not a `walkon-roster`")
    );
    assert!(adapt("--target 0.7", "1").unwrap_err().contains("a percentage from 1 to 99"));
}
