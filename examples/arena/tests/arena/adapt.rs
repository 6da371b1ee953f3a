//! The `adapt` command, as a user runs it.

use serde_json::Value;

use crate::binary::Folder;
use crate::layout::assert_keeps_layout;

#[test]
fn a_saved_roster_gives_the_same_report_on_any_threads() {
    let folder = Folder::new("adapt");
    let small = "adapt --duels 1 --sessions 20 --matches 12 --target 20,80% --json";
    let found = folder.arena(2, &format!("{small} --batches 1 --rounds 8 --save-roster adapt.json")).unwrap();
    assert_eq!(folder.arena(1, &format!("{small} --roster adapt.json")).unwrap(), found);

    let report: Value = serde_json::from_str(&found).unwrap();
    assert_keeps_layout(&report, include_str!("../fixtures/adapt-1.json"));
    let rate = |player: &Value, target: usize| player["targets"][target]["won_late"].as_f64().unwrap();
    let players = report["players"].as_array().unwrap();
    assert!(players.iter().map(|player| &player["name"]).eq(["weak", "middling", "strong"]));
    assert!(players.iter().map(|player| rate(player, 1) - rate(player, 0)).sum::<f64>() > 0.3, "{found}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = Folder::new("adapt-bad");
    let refusal = |json: &str| {
        std::fs::write(folder.join("adapt-bad.json"), json).unwrap();
        folder.arena(1, "adapt --roster adapt-bad.json").unwrap_err()
    };
    let empty = r#"{"format": "walkon-roster", "version": 1, "opponents": []}"#;
    assert_eq!(refusal(empty), "error: adapt-bad.json: the roster is empty\n");
    assert!(
        refusal(&empty.replace("roster", "archive")).contains("a `walkon-archive`, not a `walkon-roster`")
    );
    assert!(folder.arena(1, "adapt --target 0.7").unwrap_err().contains("a percentage from 1 to 99"));
}
