use std::path::Path;

use serde_json::Value;

pub struct Relay;

impl Relay {
    pub fn start(_: &Path, _: &Path, _: &str) -> Result<Self, String> {
        Ok(Self)
    }

    pub fn answer(&self, _: Value) -> Result<Value, String> {
        Err("there is no live link".to_owned())
    }
}
