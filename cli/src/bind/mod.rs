//! `cargo walkon bind`: asks a library for its schema, and writes a wrapper from that.
//!
//! A wrapper is one file: the part in `support/`, which is the same for every library, and then the library's types.

mod c;
mod cpp;
mod csharp;
mod python;
mod text;
mod typescript;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ArgMatches;
use heck::ToUpperCamelCase;
use walkon_export::__private::{Case, Definition, Field, Schema, Shape, VERSION, read_schema};

use crate::{Result, cargo, print};

pub fn run(options: &ArgMatches) -> Result {
    let library =
        options.get_one::<PathBuf>("library").cloned().map_or_else(|| cargo::build_cdylib(options), Ok)?;
    let refusal = |cause| format!("cannot bind {}: {cause}", library.display());
    // A bare name would be looked for among the system's libraries.
    let path = library.canonicalize().map_err(|error| refusal(error.to_string()))?;
    let schema = read_schema(&path).and_then(|json| parse(&json)).map_err(refusal)?;
    let wrapper = match options.get_one::<String>("LANGUAGE").map_or("", String::as_str) {
        "c" => c::wrapper(&schema),
        "cpp" => cpp::wrapper(&schema),
        "csharp" => csharp::wrapper(&schema),
        "python" => python::wrapper(&schema),
        _ => typescript::wrapper(&schema),
    };
    let Some(out) = options.get_one::<PathBuf>("out") else { return print(&wrapper) };
    std::fs::write(out, wrapper).map_err(|error| format!("cannot write {}: {error}", out.display()))?;
    Ok(ExitCode::SUCCESS)
}

fn parse(json: &str) -> Result<Schema> {
    let value: serde_json::Value = serde_json::from_str(json).map_err(|error| error.to_string())?;
    if value["version"] != VERSION {
        let version = &value["version"];
        return Err(format!(
            "it has version {version} of the C interface, and this tool writes version {VERSION}"
        ));
    }
    let schema: Schema = serde_json::from_value(value).map_err(|error| error.to_string())?;
    check(&schema).map(|()| schema)
}

/// Refuses names that Rust allows but that a wrapper could not express.
fn check(Schema { types, kinds, .. }: &Schema) -> Result<()> {
    let crowds = kinds.iter().map(|kind| format!("{}Crowd", kind.name));
    distinct("exported types", types.iter().map(|own| own.name.clone()).chain(crowds))?;
    let fields = |owner: &str, all: &[Field]| {
        distinct(&format!("fields of `{owner}`"), all.iter().map(|field| field.name.clone()))
    };
    for Definition { name, shape, .. } in types {
        match shape {
            Shape::Struct(all) => fields(name, all)?,
            Shape::Enum(_, cases) | Shape::Events(cases) => {
                distinct(&format!("variants of `{name}`"), cases.iter().map(|case| case.name.clone()))?;
                cases.iter().try_for_each(|Case { name, fields: all, .. }| fields(name, all))?;
            }
        }
    }
    let is_struct =
        |name: &str| types.iter().any(|own| own.name == name && matches!(own.shape, Shape::Struct(_)));
    match kinds.iter().find(|kind| !is_struct(&kind.senses)) {
        Some(kind) => Err(format!("the senses of `{}` must be a struct", kind.name)),
        None => Ok(()),
    }
}

fn distinct(what: &str, names: impl Iterator<Item = String>) -> Result<()> {
    let mut seen = BTreeMap::new();
    for name in names {
        if let Some(other) = seen.insert(name.to_upper_camel_case(), name.clone()) {
            return Err(format!(
                "two {what}, `{other}` and `{name}`, would have one name in a wrapper: rename one"
            ));
        }
    }
    Ok(())
}
