//! The name and version that every JSON file of the lab starts with.

use serde::{Deserialize, Serialize};

/// A kind of file, and the newest version of it that this release knows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Format {
    #[serde(rename = "format")]
    pub name: &'static str,
    pub version: u32,
}

#[derive(Serialize)]
struct Headed<'a, T> {
    #[serde(flatten)]
    format: Format,
    #[serde(flatten)]
    body: &'a T,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a `format` and a `version`")]
struct Header {
    format: String,
    version: u32,
}

impl Format {
    /// `body` with the format's name and version before its fields.
    pub fn headed<T: Serialize>(self, body: &T) -> impl Serialize {
        Headed { format: self, body }
    }

    /// Looks at the header alone, as the rest of another kind or version of file may have any shape.
    pub fn check_header(self, json: &[u8]) -> Result<(), String> {
        let Header { format, version } = serde_json::from_slice(json)
            .map_err(|error| format!("this is not a whole `{}` file: {error}", self.name))?;
        self.check(&format, version)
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
