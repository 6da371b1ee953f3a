//! Values as a person reads and types them: JSON, with times such as `1.5s`.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub(crate) fn show(value: &Value) -> String {
    as_duration(value).map_or_else(|| show_json(value), |duration| format!("{duration:?}"))
}

fn show_json(value: &Value) -> String {
    match value {
        // serde widens an `f32`, which would show as 0.10000000149011612.
        Value::Number(number) if number.is_f64() => match number.as_f64() {
            Some(wide) if f64::from(wide as f32) == wide => format!("{:?}", wide as f32),
            _ => number.to_string(),
        },
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(show_json)).join(", ")),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(name, value)| format!("{}: {}", json!(name), show_json(value)));
            format!("{{{}}}", Vec::from_iter(fields).join(", "))
        }
        _ => value.to_string(),
    }
}

pub(crate) fn as_duration(value: &Value) -> Option<Duration> {
    let fields = value.as_object().filter(|fields| fields.len() == 2)?;
    let (seconds, nanos) = (fields.get("secs")?.as_u64()?, fields.get("nanos")?.as_u64()?);
    Duration::from_secs(seconds).checked_add(Duration::from_nanos(nanos))
}

pub(crate) fn read_duration(text: &str) -> Result<Duration, String> {
    let units =
        [("ns", 1e-9), ("µs", 1e-6), ("us", 1e-6), ("ms", 1e-3), ("s", 1.0), ("min", 60.0), ("h", 3600.0)];
    let seconds = units.iter().find_map(|(unit, seconds)| {
        Some(text.trim().strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds)
    });
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| format!("`{text}` is not a time, such as `1.5s` or `200ms`"))
}

/// Reads `text` as the new value of a field that is `old` now.
pub(super) fn read_like(old: &Value, text: &str) -> Result<Value, String> {
    match serde_json::from_str(text) {
        Ok(Value::Null) => Ok(Value::Null),
        _ if as_duration(old).is_some() || old.is_null() && read_duration(text).is_ok() => {
            read_duration(text).map(|duration| json!(duration))
        }
        Ok(value) => Ok(value),
        Err(_) if old.is_string() => Ok(text.trim().into()),
        Err(_) => Err(format!("`{text}` is not a value such as `{}`", show(old))),
    }
}

/// Reads `Spotted`, `Hit(3)`, `Move(1, 2)` or `Aim { "at": 3 }`, or the event's own JSON.
pub(crate) fn read_event<E: DeserializeOwned>(text: &str) -> Result<E, String> {
    let text = text.trim();
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let fields = rest.trim_start().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let value = match (name, fields) {
        ("", _) => serde_json::from_str(text),
        _ if rest.is_empty() => Ok(json!(name)),
        (_, Some(fields)) => serde_json::from_str(fields)
            .or_else(|_| serde_json::from_str(&format!("[{fields}]")))
            .map(|fields: Value| json!({ name: fields })),
        (_, None) => serde_json::from_str(rest).map(|fields: Value| json!({ name: fields })),
    };
    value.and_then(serde_json::from_value).map_err(|error| {
        format!("`{text}` is not an event: {error}. Write one as `Spotted`, `Hit(3)` or `Shout([1, 2])`.")
    })
}
