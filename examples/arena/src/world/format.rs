use serde::{Deserialize, Serialize};

const CURRENT: u32 = 1;

/// The version of a saved world, and so of any save that holds one. Loading refuses a newer one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(super) struct Format;

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        CURRENT
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            CURRENT => Ok(Self),
            _ => Err(format!("the save has format {version}, and this arena reads only format {CURRENT}")),
        }
    }
}
