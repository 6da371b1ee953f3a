//! Runs each case in every format.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    /// Through `serde_json::Value`, which sorts the keys.
    SortedJson,
    Ron,
    Postcard,
}

pub const FORMATS: [Format; 4] = [Format::Json, Format::SortedJson, Format::Ron, Format::Postcard];

impl Format {
    pub fn write(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).unwrap(),
            Self::SortedJson => serde_json::to_vec(&serde_json::to_value(value).unwrap()).unwrap(),
            Self::Ron => ron::to_string(value).unwrap().into_bytes(),
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
        }
    }

    pub fn read<T: DeserializeOwned>(self, save: &[u8]) -> Result<T, String> {
        match self {
            Self::Json => serde_json::from_slice(save).map_err(|error| error.to_string()),
            Self::SortedJson => serde_json::from_slice(save)
                .and_then(serde_json::from_value)
                .map_err(|error| error.to_string()),
            Self::Ron => ron::de::from_bytes(save).map_err(|error| error.to_string()),
            Self::Postcard => postcard::from_bytes(save).map_err(|error| error.to_string()),
        }
    }

    pub fn convert<T: DeserializeOwned>(self, old: &impl Serialize) -> Result<T, String> {
        self.read(&self.write(old))
    }
}

/// Saves `old` and loads it as a `T`, on which all formats must agree.
#[track_caller]
pub fn load<T: DeserializeOwned + PartialEq + Debug>(old: &impl Serialize) -> T {
    let [first, rest @ ..] = FORMATS.map(|format| format.convert::<T>(old));
    for (other, format) in rest.iter().zip(&FORMATS[1..]) {
        assert_eq!(*other, first, "{format:?} differs from JSON");
    }
    first.unwrap()
}

/// [`load`], checking too that the result survives a save before its first step.
#[track_caller]
pub fn patch<T: Serialize + DeserializeOwned + PartialEq + Debug>(old: &impl Serialize) -> T {
    let new = load(old);
    assert_round_trip(&new);
    new
}

#[track_caller]
pub fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(load::<T>(value), *value);
}

/// Declares charts that can be saved and compared.
macro_rules! charts {
    ($($vis:vis chart $name:ident $body:tt)*) => {
        walkon::statechart! {$(
            #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            #[allow(unreachable_state)]
            $vis chart $name $body
        )*}
    };
}
pub(crate) use charts;

/// The same for NPCs.
macro_rules! npcs {
    ($($vis:vis npc $name:ident $body:tt)*) => {
        walkon::variants! {$(
            #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            $vis npc $name $body
        )*}
    };
}
pub(crate) use npcs;
