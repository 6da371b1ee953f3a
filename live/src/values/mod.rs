//! The user's own values, which the link reaches through serde: data, traits and events.

mod text;
mod traits;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

pub(crate) use text::{as_duration, read_duration, read_event, show};

pub(crate) const NO_DATA: &str = "To reach data and traits, add `.with_data()` in the game.";

pub(crate) type ReadEvent<E> = fn(&str) -> Result<E, String>;

/// A machine's save as JSON, in the layout of `docs/saves.md`.
pub(crate) struct Codec<T> {
    save: fn(&T) -> serde_json::Result<Value>,
    load: fn(Value) -> serde_json::Result<T>,
    /// An NPC's parameters, or a chart's data.
    pub traits: fn(&T) -> Map<String, Value>,
}

impl<T> Codec<T> {
    pub fn new() -> Self
    where
        T: Serialize + DeserializeOwned,
    {
        Self {
            save: |machine| serde_json::to_value(machine),
            load: serde_json::from_value,
            traits: traits::of,
        }
    }

    pub fn shown_traits(&self, machine: &T) -> Vec<(String, String)> {
        (self.traits)(machine).into_iter().map(|(name, value)| (name, show(&value))).collect()
    }

    /// Each value that can be set, with its JSON pointer into the save.
    pub fn fields(&self, machine: &T) -> Result<Value, String> {
        let save = (self.save)(machine).map_err(|error| error.to_string())?;
        let mut fields = Vec::new();
        list_chart(&save, "", "", &mut fields);
        for (slot, kinds) in entries(&save["components"]) {
            for (kind, component) in entries(kinds) {
                let pointer = format!("/components/{}/{}", escaped(slot), escaped(kind));
                if component.get("shape").is_some() {
                    list_chart(component, &pointer, slot, &mut fields);
                } else {
                    list(component, &pointer, slot, "", &mut fields);
                }
            }
        }
        Ok(fields.into())
    }

    /// A copy of `machine` in which the field at `pointer` is `text`.
    pub fn with_field(&self, machine: &T, pointer: &str, text: &str) -> Result<T, String> {
        let mut save = (self.save)(machine).map_err(|error| error.to_string())?;
        let field = save.pointer_mut(pointer).ok_or("the NPC has no such data now")?;
        *field = text::read_like(field, text)?;
        (self.load)(save).map_err(|error| error.to_string())
    }
}

fn list_chart(save: &Value, pointer: &str, slot: &str, fields: &mut Vec<Value>) {
    list(&save["data"], &format!("{pointer}/data"), slot, "", fields);
    for (state, data) in entries(&save["states"]) {
        list(data, &format!("{pointer}/states/{}", escaped(state)), slot, state, fields);
    }
}

fn list(data: &Value, pointer: &str, slot: &str, state: &str, fields: &mut Vec<Value>) {
    fields.extend(entries(data).map(|(name, value)| {
        let pointer = format!("{pointer}/{}", escaped(name));
        json!({ "slot": slot, "state": state, "name": name, "pointer": pointer, "value": show(value) })
    }));
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn escaped(name: &str) -> String {
    name.replace('~', "~0").replace('/', "~1")
}
