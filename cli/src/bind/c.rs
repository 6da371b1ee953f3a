//! Writes the C wrapper: a header of structs, tagged unions and inline functions, all prefixed with the library's name.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use walkon_export::__private::{Case, Definition, Field, KindSchema, Scalar, Schema, Shape, Type};

use super::text::{add, block_comment, free, notice};

pub const INTERFACE: &str = include_str!("support/walkon.h");

/// Reserved words: the keywords of C and of C++, which may include the header, and the lower-case macros of common
/// headers.
pub const KEYWORDS: &str = "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class compl concept const \
    consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default delete do double dynamic_cast \
    else enum errno explicit export extern false far float for friend goto if inline int linux long mutable namespace near new noexcept not \
    not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return short signed sizeof \
    static static_assert static_cast stderr stdin stdout struct switch template this thread_local throw true try typedef typeid typename typeof union \
    unix unsigned using virtual void volatile wchar_t while xor xor_eq";

pub fn scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::U8 => "uint8_t",
        Scalar::U16 => "uint16_t",
        Scalar::U32 => "uint32_t",
        Scalar::U64 => "uint64_t",
        Scalar::I8 => "int8_t",
        Scalar::I16 => "int16_t",
        Scalar::I32 => "int32_t",
        Scalar::I64 => "int64_t",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
    }
}

/// The members of a struct. `named` spells a type.
pub fn members(indent: &str, fields: &[Field], named: &dyn Fn(&str) -> String) -> String {
    let mut text = String::new();
    for Field { name, docs, ty, .. } in fields {
        let ty = match ty {
            Type::Scalar(own) => scalar(*own).to_owned(),
            Type::Named(name) => named(name),
        };
        add!(text, "{}{indent}{ty} {};", block_comment(indent, docs), free(name.to_snake_case(), KEYWORDS));
    }
    text
}

pub fn wrapper(schema: &Schema) -> String {
    let (guard, named) = (schema.library.to_shouty_snake_case(), &|name: &str| {
        format!("{}_{}", schema.library, name.to_snake_case())
    });
    let mut text = format!(
        "/* {} */\n\n{INTERFACE}\n#ifndef {guard}_WALKON_H\n#define {guard}_WALKON_H\n",
        notice(schema)
    );
    for Definition { name, docs, shape, .. } in &schema.types {
        let (ty, docs) = (named(name), block_comment("", docs));
        match shape {
            Shape::Struct(fields) => {
                add!(text, "\n{docs}typedef struct {ty} {{\n{}}} {ty};", members("    ", fields, named))
            }
            Shape::Enum(repr, cases) => {
                text += &format!("\n{docs}typedef {} {ty};\n{}", scalar(*repr), constants(&ty, cases))
            }
            Shape::Events(cases) => {
                add!(
                    text,
                    "\n{}{docs}typedef struct {ty} {{\n    uint32_t kind;\n    union {{",
                    constants(&ty, cases)
                );
                for Case { name, fields, .. } in cases.iter().filter(|case| !case.fields.is_empty()) {
                    let name = free(name.to_snake_case(), KEYWORDS);
                    add!(
                        text,
                        "        struct {{\n{}        }} {name};",
                        members("            ", fields, named)
                    );
                }
                add!(text, "        uint64_t alignment_;\n    }} as;\n}} {ty};");
            }
        }
    }
    for KindSchema { name, docs, id, senses, events, states, params } in &schema.kinds {
        let getter = if params.is_some() { concat!("\n", include_str!("support/params.h")) } else { "" };
        let functions = [include_str!("support/crowd.h"), getter]
            .concat()
            .replace("$CROWD", "$PREFIX_crowd")
            .replace("$PREFIX", &named(name))
            .replace("$KIND", &format!("UINT64_C({id:#x})"))
            .replace("$SENSES", &named(senses))
            .replace("$EVENT", &named(events))
            .replace("$STATE", &named(states))
            .replace("$PARAMS", &named(params.as_deref().unwrap_or_default()));
        text += &format!("\n{}{functions}", block_comment("", docs));
    }
    text + "\n#endif\n"
}

fn constants(ty: &str, cases: &[Case]) -> String {
    let mut text = String::new();
    for Case { name, docs, value, .. } in cases {
        add!(
            text,
            "{}    {}_{} = {value},",
            block_comment("    ", docs),
            ty.to_uppercase(),
            name.to_shouty_snake_case()
        );
    }
    if cases.is_empty() { text } else { format!("enum {{\n{text}}};\n") }
}
