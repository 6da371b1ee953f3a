//! A crowd as the bytes that every host saves and loads.
//!
//! | Bytes | Hold |
//! | --- | --- |
//! | 8 | `WALKONEX` |
//! | 4 | The version, little-endian |
//! | 8 | The FNV-1a hash of the rest, little-endian |
//! | The rest | JSON: the crowd and its shared value, in an array |

use std::hash::Hasher;

use serde::Serialize;
use serde::de::DeserializeOwned;
use walkon::save::Lenient;
use walkon::{Crowd, Machine};

use crate::error::{Error, Status};
use crate::exported::Loads;

const MAGIC: &[u8; 8] = b"WALKONEX";
const FORMAT: u32 = 1;

pub(crate) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

/// Saves a crowd in the format that hosts in other languages use, so that Rust code can share saves with them. If the
/// `export!` has no `shared` line, pass `&()` as `shared`.
///
/// # Errors
///
/// If a value cannot be written as JSON, such as a NaN.
pub fn save<M: Machine + Serialize>(crowd: &Crowd<M>, shared: &impl Serialize) -> Result<Vec<u8>, Error> {
    let json = serde_json::to_vec(&(crowd, shared));
    let json =
        json.map_err(|error| Status::BadSave.because(format_args!("cannot save the crowd: {error}")))?;
    Ok([&MAGIC[..], &FORMAT.to_le_bytes(), &hash(&json).to_le_bytes(), &json].concat())
}

/// Loads a crowd and its shared value from bytes written by [`save`], or by a game in another language.
///
/// # Errors
///
/// If the bytes are not a save, are damaged, or were saved from other types.
pub fn load<M: Loads, S: DeserializeOwned>(bytes: &[u8]) -> Result<(Lenient<Crowd<M>>, S), Error> {
    let refuse = |message: &str| Status::BadSave.because(message);
    let damaged = || refuse("the save is damaged: it has been cut short or changed since it was written");
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| refuse("this is not a save of an exported crowd"))?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let format = u32::from_le_bytes(*format);
    if format != FORMAT {
        return Err(refuse(&format!("the save has format {format}, and this library reads only {FORMAT}")));
    }
    let (_, json) = rest
        .split_first_chunk()
        .filter(|(sum, json)| hash(json).to_le_bytes() == **sum)
        .ok_or_else(damaged)?;
    M::load(json).map_err(|error| refuse(&format!("cannot load the crowd: {error}")))
}
