//! A Python module with type hints: `ctypes` structs, which are buffers, and a frozen dataclass for each event.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use walkon_export::__private::{Case, Definition, Field, KindSchema, Scalar, Schema, Shape, Type};

use super::text::{add, definition, free, lines, notice};

const TYPES: &str = "Crowd Exception False Library MemberId None NotImplementedError OverflowError ReadableBuffer Status True TypeError WalkonError WriteableBuffer";
/// Python's keywords, and the names that a generated class body needs.
const KEYWORDS: &str = "and as assert async await bool break bytes class continue ctypes def del elif else except finally float for from global \
    if import in int is kind lambda nonlocal not or pass raise return self try typing while with yield";

fn named(name: &str) -> String {
    free(name.to_upper_camel_case(), TYPES)
}

fn attribute(name: &str) -> String {
    free(name.to_snake_case(), KEYWORDS)
}

/// The type in `ctypes`, and the hint.
fn scalar(scalar: Scalar) -> (&'static str, &'static str) {
    match scalar {
        Scalar::Bool => ("ctypes.c_bool", "bool"),
        Scalar::U8 => ("ctypes.c_uint8", "int"),
        Scalar::U16 => ("ctypes.c_uint16", "int"),
        Scalar::U32 => ("ctypes.c_uint32", "int"),
        Scalar::U64 => ("ctypes.c_uint64", "int"),
        Scalar::I8 => ("ctypes.c_int8", "int"),
        Scalar::I16 => ("ctypes.c_int16", "int"),
        Scalar::I32 => ("ctypes.c_int32", "int"),
        Scalar::I64 => ("ctypes.c_int64", "int"),
        Scalar::F32 => ("ctypes.c_float", "float"),
        Scalar::F64 => ("ctypes.c_double", "float"),
    }
}

/// The number type as which a value of `ty` crosses the C interface, or `None` for a struct.
fn number(schema: &Schema, ty: &Type) -> Option<(&'static str, &'static str)> {
    match ty {
        Type::Scalar(own) => Some(scalar(*own)),
        Type::Named(name) => match definition(schema, name)?.shape {
            Shape::Enum(repr, _) => Some(scalar(repr)),
            _ => None,
        },
    }
}

fn hint(ty: &Type) -> String {
    match ty {
        Type::Scalar(own) => scalar(*own).1.to_owned(),
        Type::Named(name) => named(name),
    }
}

/// A class's docstring. Every class gets one, so that its body is never empty.
fn docstring(docs: &str, name: &str) -> String {
    let text =
        lines(docs).join("\n    ").replace('\\', "\\\\").replace('"', "\\\"").replace("\n    \n", "\n\n");
    if text.is_empty() { format!("    \"\"\"`{name}`.\"\"\"") } else { format!("    \"\"\"{text}\"\"\"") }
}

fn comment(docs: &str) -> String {
    String::from_iter(lines(docs).iter().map(|line| format!("    #: {line}").trim_end().to_owned() + "\n"))
}

pub fn wrapper(schema: &Schema) -> String {
    let has_events =
        schema.types.iter().any(|own| matches!(&own.shape, Shape::Events(cases) if !cases.is_empty()));
    let support = include_str!("support/walkon.py")
        .replace("$DATACLASSES", if has_events { "import dataclasses\n" } else { "" });
    let mut text = format!("\"\"\"{}\"\"\"\n\n{support}", notice(schema));
    for Definition { name, docs, size, shape } in &schema.types {
        let (ty, docs) = (named(name), docstring(docs, name));
        match shape {
            Shape::Struct(fields) => {
                text += &format!("\n\nclass {ty}(ctypes.Structure):\n{docs}\n\n{}", structure(schema, fields))
            }
            Shape::Enum(_, cases) => text += &enumeration(&ty, &docs, cases),
            Shape::Events(cases) => {
                text += &enumeration(
                    &format!("{ty}Kind"),
                    &format!("    \"\"\"The variants of `{ty}`.\"\"\""),
                    cases,
                );
                add!(text, "\n\nclass {ty}(_Event):\n{docs}\n\n    kind: typing.ClassVar[{ty}Kind]");
                let readers =
                    Vec::from_iter(cases.iter().map(|case| variant(&mut text, schema, (&ty, *size), case)));
                add!(text, "\n\n{ty}._variants = (\n{})", readers.concat());
            }
        }
    }
    for KindSchema { name, docs, id, senses, events, states, params } in &schema.kinds {
        let [senses_size, event_size] =
            [senses, events].map(|ty| definition(schema, ty).map_or(0, |own| own.size));
        let (events, states) = (named(events), named(states));
        add!(
            text,
            "\n\nclass {}Crowd(Crowd[{events}, {states}]):\n{}\n",
            name.to_upper_camel_case(),
            docstring(docs, name)
        );
        add!(
            text,
            "    _kind = {id:#X}\n    _senses_size = {senses_size}\n    _event_size = {event_size}\n    _event = {events}\n    _state = {states}"
        );
        if let Some(params) = params.as_deref().map(named) {
            add!(
                text,
                "\n    def params(self, member: MemberId) -> {params}:\n        \"\"\"A member's parameters.\"\"\""
            );
            add!(text, "        return {params}.from_buffer_copy(self._ask(\"params\", _u64(member)))");
        }
    }
    text
}

/// `ctypes` reads an enum in a struct as its number, which is equal to the enum's member.
fn structure(schema: &Schema, fields: &[Field]) -> String {
    let (mut hints, mut layout) = (String::new(), String::new());
    for Field { name, docs, ty, .. } in fields {
        let (name, own, number) = (attribute(name), hint(ty), number(schema, ty));
        let hint =
            if let (Type::Named(_), Some(_)) = (ty, number) { format!("{own} | int") } else { own.clone() };
        add!(hints, "{}    {name}: {hint}", comment(docs));
        add!(layout, "        (\"{name}\", {}),", number.map_or(&*own, |(wire, _)| wire));
    }
    format!("{hints}    _fields_ = (\n{layout}    )\n")
}

fn enumeration(ty: &str, docs: &str, cases: &[Case]) -> String {
    let mut text =
        format!("\n\nclass {ty}(enum.IntEnum):\n{docs}\n{}", if cases.is_empty() { "" } else { "\n" });
    for Case { name, docs, value, .. } in cases {
        add!(text, "{}    {} = {value}", comment(docs), free(name.to_shouty_snake_case(), ""));
    }
    text
}

/// Adds a variant's class to `text`, and returns the function that decodes it.
fn variant(
    text: &mut String,
    schema: &Schema,
    (events, size): (&str, usize),
    Case { name, docs, value, fields }: &Case,
) -> String {
    let (class, kind) = (name.to_upper_camel_case() + events, free(name.to_shouty_snake_case(), ""));
    add!(
        text,
        "\n\n@dataclasses.dataclass(frozen=True)\nclass {class}({events}):\n{}\n\n    kind = {events}Kind.{kind}",
        docstring(docs, name)
    );
    let (mut writes, mut reads) = (format!("(0, ctypes.c_uint32({value}))"), Vec::new());
    for Field { name, docs, offset, ty } in fields {
        let (name, own) = (attribute(name), hint(ty));
        add!(text, "{}    {name}: {own}", comment(docs));
        let (write, read) = match number(schema, ty) {
            None => (
                format!("{own}.from_buffer_copy(self.{name})"),
                format!("{own}.from_buffer_copy(data, {offset})"),
            ),
            Some((wire, hint)) => (
                if hint == "int" {
                    format!("_checked({wire}, self.{name})")
                } else {
                    format!("{wire}(self.{name})")
                },
                format!("{own}({wire}.from_buffer_copy(data, {offset}).value)"),
            ),
        };
        writes += &format!(", ({offset}, {write})");
        reads.push(read);
    }
    add!(text, "\n    def _encode(self) -> bytes:\n        return _pack({size}, {writes})");
    format!("    lambda data: {class}({}),\n", reads.join(", "))
}
