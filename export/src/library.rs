//! The types that one library exports.

use std::ffi::{CStr, CString};
use std::sync::OnceLock;

use serde_json::Value;

use crate::crowd::{AnyCrowd, Typed};
use crate::error::Status;
use crate::exported::{Exported, Layout, describe};
use crate::ffi::{guarded, place};
use crate::handles;
use crate::schema::{KindSchema, Schema, Types, VERSION};

/// One NPC or chart.
pub struct Kind {
    describe: fn(&mut Types) -> (KindSchema, Layout),
    create: fn() -> Box<dyn AnyCrowd>,
}

impl Kind {
    /// The kind for the exported type `E`.
    #[must_use]
    pub const fn of<E: Exported>() -> Self {
        Self { describe: describe::<E>, create: Typed::<E>::create }
    }
}

/// The `static` that `export!` declares.
pub struct Library {
    name: &'static str,
    kinds: &'static [Kind],
    /// The schema as JSON, and the id of the first kind.
    description: OnceLock<(CString, u64)>,
}

impl Library {
    /// `name` is that of the crate.
    #[must_use]
    pub const fn new(name: &'static str, kinds: &'static [Kind]) -> Self {
        Self { name, kinds, description: OnceLock::new() }
    }

    fn description(&self) -> &(CString, u64) {
        self.description.get_or_init(|| {
            let mut types = Types::default();
            let kinds = self.kinds.iter().map(|kind| (kind.describe)(&mut types).0).collect();
            let mut schema = Schema { version: VERSION, library: self.name.into(), types: types.0, kinds };
            let first = hash(&serde_json::to_value(&schema).unwrap_or_default());
            (0..).zip(&mut schema.kinds).for_each(|(index, kind)| kind.id = first.wrapping_add(index));
            // JSON escapes every NUL.
            (CString::new(serde_json::to_vec(&schema).unwrap_or_default()).unwrap_or_default(), first)
        })
    }

    /// `walkon_schema`.
    pub fn schema(&self) -> &CStr {
        &self.description().0
    }

    /// `walkon_create`.
    pub fn create(&self, id: u64, crowd: Option<&mut u64>) -> Status {
        guarded(|| {
            let index = usize::try_from(id.wrapping_sub(self.description().1)).ok();
            let kind = index.and_then(|index| self.kinds.get(index)).ok_or_else(|| {
                let name = self.name;
                Status::WrongBuild.because(format_args!(
                    "the wrapper is not from this build of `{name}`: run `cargo walkon bind` again"
                ))
            })?;
            let crowd = place(crowd)?;
            *crowd = handles::add(id, (kind.create)());
            Ok(())
        })
    }
}

/// Hashes a schema, ignoring its docs and the order of an object's keys, which depends on a feature of serde_json.
fn hash(value: &Value) -> u64 {
    let of_all = |parts: &mut dyn Iterator<Item = u64>| {
        crate::save::hash(&Vec::from_iter(parts.flat_map(u64::to_le_bytes)))
    };
    match value {
        Value::Array(items) => of_all(&mut items.iter().map(hash)),
        Value::Object(entries) => {
            let entries = entries.iter().filter(|(key, _)| *key != "docs");
            let hashes = entries.map(|(key, value)| {
                of_all(&mut [crate::save::hash(key.as_bytes()), hash(value)].into_iter())
            });
            hashes.fold(0, u64::wrapping_add)
        }
        other => crate::save::hash(other.to_string().as_bytes()),
    }
}
