//! JSON files that say what they are, and the comparison of the settings in them.

use std::{fs, io, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::RunError;
use crate::file::write_atomically;

/// A kind of file, and the newest version of it that this release knows.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Serialize)]
struct Headed<'a, T> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    body: &'a T,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

impl Format {
    /// `body` with the format's name and version before its fields.
    pub fn headed<T: Serialize>(self, body: &T) -> impl Serialize {
        Headed { format: self.name, version: self.version, body }
    }

    pub fn write(self, path: &Path, body: &impl Serialize) -> Result<(), RunError> {
        write(path, &self.headed(body))
    }

    pub fn read<T: DeserializeOwned>(self, path: &Path) -> Result<T, RunError> {
        self.parse(path, &read(path)?)
    }

    pub fn parse<T: DeserializeOwned>(self, path: &Path, bytes: &[u8]) -> Result<T, RunError> {
        let name = self.name;
        let Header { format, version } = serde_json::from_slice(bytes)
            .map_err(|error| faulty(path, format_args!("this is not a whole `{name}` file: {error}")))?;
        self.check(&format, version).map_err(|problem| faulty(path, problem))?;
        serde_json::from_slice(bytes).map_err(|error| faulty(path, error))
    }

    pub fn check(self, format: &str, version: u32) -> Result<(), String> {
        let Self { name, version: known } = self;
        if format != name {
            Err(format!("this is a `{}` file, not `{name}`", format.escape_debug()))
        } else if version > known {
            Err(format!("this is version {version} of `{name}`, and this release reads up to {known}"))
        } else {
            Ok(())
        }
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
        .map_err(|error| RunError::Setting(format!("the settings cannot be stored: {error}")))
}

/// Names a setting in which `found` differs from `expected`.
pub(crate) fn difference(found: &Value, expected: &Value) -> Option<String> {
    (found != expected).then(|| describe("", found, expected))
}

fn describe(place: &str, found: &Value, expected: &Value) -> String {
    let inner = match (found, expected) {
        // A plain value, such as a seed, is likelier to be the cause than the lists that follow from it.
        (Value::Object(ours), Value::Object(theirs)) => (ours.keys().chain(theirs.keys()))
            .map(|key| (key, &found[key], &expected[key]))
            .filter(|(_, found, expected)| found != expected)
            .min_by_key(|(_, found, _)| found.is_array() || found.is_object())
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

fn name(place: &str) -> &str {
    if place.is_empty() { "settings" } else { place.trim_start_matches('.') }
}
