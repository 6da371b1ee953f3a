//! Reading and writing a run's files, and the comparison of the settings in them.

use std::{fs, io, path::Path};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::RunError;
use crate::file::write_atomically;
use crate::format::Format;

impl Format {
    pub fn write(self, path: &Path, body: &impl Serialize) -> Result<(), RunError> {
        write(path, &self.headed(body))
    }

    pub fn read<T: DeserializeOwned>(self, path: &Path) -> Result<T, RunError> {
        self.parse(path, &read(path)?)
    }

    pub fn parse<T: DeserializeOwned>(self, path: &Path, bytes: &[u8]) -> Result<T, RunError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        self.check_header(bytes).map_err(|problem| faulty(path, problem))?;
        serde_json::from_slice(bytes).map_err(|error| faulty(path, error))
    }
}

pub(crate) fn write(path: &Path, contents: &impl Serialize) -> Result<(), RunError> {
    let mut bytes = serde_json::to_vec(contents).map_err(|error| faulty(path, error))?;
    bytes.push(b'\n');
    write_atomically(path, &bytes).map_err(|source| failed(path, source))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, RunError> {
    fs::read(path).map_err(|source| failed(path, source))
}

pub(crate) fn faulty(path: &Path, problem: impl ToString) -> RunError {
    RunError::Format { path: path.into(), problem: problem.to_string() }
}

fn failed(path: &Path, source: io::Error) -> RunError {
    RunError::Io { path: path.into(), source }
}

/// `settings` as a file would give them back. Going through text rounds an `f32` as the file does.
pub(crate) fn as_stored(settings: &impl Serialize) -> Result<Value, RunError> {
    serde_json::to_vec(settings)
        .and_then(|bytes| serde_json::from_slice(&bytes))
        .map_err(|error| RunError::setting(format!("the settings cannot be stored: {error}")))
}

/// Names a setting in which `found` differs from `expected`.
pub(crate) fn difference(found: &Value, expected: &Value) -> Option<String> {
    (found != expected).then(|| describe("", found, expected))
}

fn describe(place: &str, found: &Value, expected: &Value) -> String {
    let inner = match (found, expected) {
        // A seed or a tuning is likelier to be the cause than the records that follow from it.
        (Value::Object(ours), Value::Object(theirs)) => (ours.keys().chain(theirs.keys()))
            .map(|key| (key, &found[key], &expected[key]))
            .filter(|(_, found, expected)| found != expected)
            .min_by_key(|(_, found, _)| nesting(found))
            .map(|(key, found, expected)| (format!("{place}.{}", key.escape_debug()), found, expected)),
        (Value::Array(ours), Value::Array(theirs)) if ours.len() != theirs.len() => {
            return format!("its `{}` has {} items, not {}", name(place), ours.len(), theirs.len());
        }
        (Value::Array(ours), Value::Array(theirs)) => (ours.iter().zip(theirs).enumerate())
            .find(|(_, (found, expected))| found != expected)
            .map(|(index, (found, expected))| (format!("{place}[{index}]"), found, expected)),
        _ => None,
    };
    match inner {
        Some((place, found, expected)) => describe(&place, found, expected),
        None => {
            format!("its `{}` is {:.80}, not {:.80}", name(place), found.to_string(), expected.to_string())
        }
    }
}

/// 0 for a plain value, 1 for lines of text, and 2 for any other list or object.
fn nesting(value: &Value) -> u8 {
    match value {
        Value::Array(items) if items.iter().all(Value::is_string) => 1,
        Value::Array(_) | Value::Object(_) => 2,
        _ => 0,
    }
}

fn name(place: &str) -> &str {
    if place.is_empty() { "settings" } else { place.trim_start_matches('.') }
}
