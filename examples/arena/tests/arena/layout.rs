//! Holding a JSON report to its fixture. The figures follow the game's balance, so only the layout counts.

use std::collections::BTreeSet;

use serde_json::Value;

/// Fails unless `report` has the format and the version of `fixture`, and each of its fields with the same type.
pub fn assert_keeps_layout(report: &Value, fixture: &str) {
    let fixture: Value = serde_json::from_str(fixture).unwrap();
    assert_eq!((&report["format"], &report["version"]), (&fixture["format"], &fixture["version"]));
    let lost = &fields(&fixture, "") - &fields(report, "");
    assert!(lost.is_empty(), "the report has lost {lost:?}");
}

fn fields(value: &Value, path: &str) -> BTreeSet<String> {
    let leaf = |kind| BTreeSet::from([format!("{path}: {kind}")]);
    match value {
        Value::Object(map) => {
            map.iter().flat_map(|(key, value)| fields(value, &format!("{path}.{key}"))).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| fields(item, &format!("{path}[]"))).collect(),
        // A figure that does not exist is null.
        Value::Number(_) | Value::Null => leaf("number"),
        Value::String(_) => leaf("string"),
        Value::Bool(_) => leaf("bool"),
    }
}
