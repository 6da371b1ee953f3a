//! The formats, behind one pair of functions.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Ron,
    Toml,
    NamedMessagePack,
    CompactMessagePack,
    Cbor,
    Postcard,
    Bincode,
}

use Format::*;

pub const ALL: [Format; 8] = [Json, Ron, Toml, NamedMessagePack, CompactMessagePack, Cbor, Postcard, Bincode];

/// The formats that serde can buffer, as `flatten` and most tagged enums need.
pub const SELF_DESCRIBING: [Format; 6] = [Json, Ron, Toml, NamedMessagePack, CompactMessagePack, Cbor];

fn said<T>(result: Result<T, impl ToString>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

impl Format {
    pub fn write(self, value: &impl Serialize) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        match self {
            Json => said(serde_json::to_vec(value)),
            Ron => said(ron::to_string(value)).map(String::into_bytes),
            Toml => said(toml::to_string(value)).map(String::into_bytes),
            NamedMessagePack => said(rmp_serde::to_vec_named(value)),
            CompactMessagePack => said(rmp_serde::to_vec(value)),
            Cbor => said(ciborium::into_writer(value, &mut bytes)).map(|()| bytes),
            Postcard => said(postcard::to_allocvec(value)),
            Bincode => said(bincode::serde::encode_to_vec(value, bincode::config::standard())),
        }
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Json => said(serde_json::from_slice(bytes)),
            Ron => said(ron::de::from_bytes(bytes)),
            Toml => said(toml::from_slice(bytes)),
            NamedMessagePack | CompactMessagePack => said(rmp_serde::from_slice(bytes)),
            Cbor => said(ciborium::from_reader(bytes)),
            Postcard => said(postcard::from_bytes(bytes)),
            Bincode => said(bincode::serde::decode_from_slice(bytes, bincode::config::standard()))
                .map(|(value, _)| value),
        }
    }

    /// Writes `old`, and reads it as a `T`.
    #[track_caller]
    pub fn convert<T: DeserializeOwned>(self, old: &impl Serialize) -> T {
        match self.write(old).and_then(|bytes| self.read(&bytes)) {
            Ok(new) => new,
            Err(error) => panic!("{self:?}: {error}"),
        }
    }
}

#[track_caller]
pub fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(formats: &[Format], value: &T) {
    for format in formats {
        assert_eq!(format.convert::<T>(value), *value, "{format:?}");
    }
}
