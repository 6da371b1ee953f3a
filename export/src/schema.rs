//! How a library describes itself to `cargo walkon bind`.
#![allow(missing_docs, reason = "only generated code and the tool name these")]

use serde::{Deserialize, Serialize};

/// The version of the C interface and of this schema.
pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Schema {
    pub version: u32,
    pub library: String,
    /// The type definitions, each listed after the types that it contains.
    pub types: Vec<Definition>,
    pub kinds: Vec<KindSchema>,
}

/// One exported NPC or chart. Its types are referred to by name.
#[derive(Serialize, Deserialize)]
pub struct KindSchema {
    pub name: String,
    pub docs: String,
    /// A hash of the schema without its docs, plus this kind's index. A wrapper passes it with every call.
    pub id: u64,
    pub senses: String,
    pub events: String,
    pub states: String,
    pub params: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    pub docs: String,
    pub size: usize,
    pub shape: Shape,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Struct(Vec<Field>),
    Enum(Scalar, Vec<Case>),
    /// A `u32` for the variant, and its fields from [`PAYLOAD`] on.
    Events(Vec<Case>),
}

/// Where an event's fields start.
pub const PAYLOAD: usize = 8;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub name: String,
    pub docs: String,
    pub value: i64,
    pub fields: Vec<Field>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub docs: String,
    pub offset: usize,
    pub ty: Type,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Type {
    Scalar(Scalar),
    Named(String),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Scalar {
    Bool,
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
}

impl Case {
    pub fn new(name: &str, docs: &str, value: i64, fields: Vec<Field>) -> Self {
        Self { name: name.into(), docs: docs.into(), value, fields }
    }
}

impl Field {
    pub fn new(name: &str, docs: &str, offset: usize, ty: Type) -> Self {
        Self { name: name.into(), docs: docs.into(), offset, ty }
    }
}

/// The definitions so far.
#[derive(Default)]
pub struct Types(pub(crate) Vec<Definition>);

impl Types {
    /// Adds a definition. Two different types of one name are both kept, so that the tool can report the clash.
    pub fn add(&mut self, name: &str, docs: &str, size: usize, shape: Shape) -> Type {
        let definition = Definition { name: name.into(), docs: docs.into(), size, shape };
        if !self.0.contains(&definition) {
            self.0.push(definition);
        }
        Type::Named(name.into())
    }
}
