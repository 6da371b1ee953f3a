//! A C++20 header: `enum class`es, a `std::variant` of events, and a crowd that owns its handle.

use heck::{ToSnakeCase, ToUpperCamelCase};
use walkon_export::__private::{Case, Definition, KindSchema, PAYLOAD, Schema, Shape};

use super::c::{INTERFACE, KEYWORDS, members, scalar};
use super::text::{add, block_comment, definition, free, notice};

pub fn wrapper(schema: &Schema) -> String {
    let space = free(schema.library.clone(), KEYWORDS);
    // Names are fully qualified, since a variant's struct may have the name of a type that it holds.
    let named = &|name: &str| format!("::{space}::{}", name.to_upper_camel_case());
    let mut text = format!(
        "// {}\n#pragma once\n\n{INTERFACE}\n{}\nnamespace {space} {{\n",
        notice(schema),
        include_str!("support/walkon.hpp")
    );
    for Definition { name, docs, size, shape } in &schema.types {
        let (ty, docs) = (name.to_upper_camel_case(), block_comment("", docs));
        match shape {
            Shape::Struct(fields) => {
                add!(
                    text,
                    "\n{docs}struct {ty} {{\n{}}};\nstatic_assert(sizeof({ty}) == {size});",
                    members("    ", fields, named)
                );
            }
            Shape::Enum(repr, cases) => {
                add!(text, "\n{docs}enum class {ty} : {} {{", scalar(*repr));
                for Case { name, docs, value, .. } in cases {
                    add!(
                        text,
                        "{}    {} = {value},",
                        block_comment("    ", docs),
                        name.to_upper_camel_case()
                    );
                }
                add!(text, "}};");
            }
            Shape::Events(cases) => {
                let (inner, mut variants) = (free(name.to_snake_case(), KEYWORDS), Vec::new());
                add!(text, "\nnamespace {inner} {{");
                for Case { name, docs, fields, .. } in cases {
                    let (name, fields) = (name.to_upper_camel_case(), members("    ", fields, named));
                    add!(
                        text,
                        "{}struct {name} {{{}{fields}}};",
                        block_comment("", docs),
                        if fields.is_empty() { "" } else { "\n" }
                    );
                    variants.push(format!("{inner}::{name}"));
                }
                let variants =
                    if cases.is_empty() { "std::monostate".to_owned() } else { variants.join(", ") };
                add!(text, "}} // namespace {inner}\n\n{docs}using {ty} = std::variant<{variants}>;");
            }
        }
    }
    for KindSchema { name, docs, id, senses, events, states, params } in &schema.kinds {
        let (name, words) = (
            name.to_upper_camel_case(),
            definition(schema, events).map_or(1, |own| (own.size - PAYLOAD) / size_of::<u64>()),
        );
        add!(
            text,
            "\nstruct {name}Kind_ {{\n    static constexpr uint64_t id = {id:#x}U;\n    static constexpr std::size_t payload_words = {words};"
        );
        for (alias, ty) in [
            ("Senses", Some(senses)),
            ("Event", Some(events)),
            ("State", Some(states)),
            ("Params", params.as_ref()),
        ] {
            ty.inspect(|ty| add!(text, "    using {alias} = {};", named(ty)));
        }
        add!(text, "}};\n\n{}using {name}Crowd = walkon::Crowd<{name}Kind_>;", block_comment("", docs));
    }
    text + &format!("\n}} // namespace {space}\n")
}
