//! A TypeScript module over WebAssembly: interfaces, a discriminated union of events, and a codec for each.

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use walkon_export::__private::{Case, Definition, Field, KindSchema, Scalar, Schema, Shape, Type};

use super::text::{add, block_comment, definition, free, notice};

/// The types that the module declares or uses.
const TYPES: &str = "Arguments ArrayBuffer BigInt BigUint64Array BufferSource Codec Crowd DataView Emitted Error Kind Library Math MemberId Number \
    Promise SensesArray Status String TextDecoder TextEncoder Uint32Array Uint8Array WalkonError WebAssembly";

fn named(name: &str) -> String {
    free(name.to_upper_camel_case(), TYPES)
}

fn property(name: &str) -> String {
    free(name.to_lower_camel_case(), "kind")
}

fn codec(name: &str) -> String {
    name.to_lower_camel_case() + "Codec"
}

/// The scalar's name in `DataView`'s methods, and its TypeScript type.
fn scalar(scalar: Scalar) -> (&'static str, &'static str) {
    match scalar {
        Scalar::Bool => ("Uint8", "boolean"),
        Scalar::U8 => ("Uint8", "number"),
        Scalar::U16 => ("Uint16", "number"),
        Scalar::U32 => ("Uint32", "number"),
        Scalar::U64 => ("BigUint64", "bigint"),
        Scalar::I8 => ("Int8", "number"),
        Scalar::I16 => ("Int16", "number"),
        Scalar::I32 => ("Int32", "number"),
        Scalar::I64 => ("BigInt64", "bigint"),
        Scalar::F32 => ("Float32", "number"),
        Scalar::F64 => ("Float64", "number"),
    }
}

/// A field as an interface declares it, as an object literal reads it, and as a statement writes it from `value`.
#[derive(Default)]
struct Spelt {
    declared: String,
    read: String,
    written: String,
}

fn spell(schema: &Schema, fields: &[Field], indent: &str) -> Spelt {
    let mut all = Spelt::default();
    for Field { name, docs, offset, ty } in fields {
        let (name, at) = (property(name), format!("at + {offset}"));
        let (hint, number) = match ty {
            Type::Scalar(own) => (scalar(*own).1.to_owned(), Ok(*own)),
            Type::Named(ty) => match definition(schema, ty) {
                Some(Definition { shape: Shape::Enum(repr, _), .. }) => (named(ty), Ok(*repr)),
                _ => (named(ty), Err(codec(ty))),
            },
        };
        let (read, write) = match number {
            Err(codec) => {
                (format!("{codec}.read(view, {at})"), format!("{codec}.write(view, {at}, value.{name})"))
            }
            Ok(Scalar::Bool) => {
                (format!("view.getUint8({at}) !== 0"), format!("view.setUint8({at}, Number(value.{name}))"))
            }
            Ok(own) => {
                let (method, order) =
                    (scalar(own).0, if matches!(own, Scalar::U8 | Scalar::I8) { "" } else { ", true" });
                (
                    format!("view.get{method}({at}{order})"),
                    format!("view.set{method}({at}, value.{name}{order})"),
                )
            }
        };
        add!(all.declared, "{}  {name}: {hint};", block_comment("  ", docs));
        all.read += &format!(" {name}: {read},");
        add!(all.written, "{indent}{write};");
    }
    all
}

pub fn wrapper(schema: &Schema) -> String {
    let mut text = format!("// {}\n\n{}", notice(schema), include_str!("support/walkon.ts"));
    for Definition { name, docs, size, shape } in &schema.types {
        let (ty, docs) = (named(name), block_comment("", docs));
        let (read, write) = match shape {
            Shape::Enum(_, cases) => {
                text += &enumeration(&ty, &docs, cases);
                continue;
            }
            Shape::Struct(fields) => {
                let Spelt { declared, read, written } = spell(schema, fields, "    ");
                add!(text, "\n{docs}export interface {ty} {{\n{declared}}}");
                (format!("    return {{{} }};\n", read.trim_end_matches(',')), written)
            }
            Shape::Events(cases) => events(&mut text, schema, (&ty, &docs), cases),
        };
        add!(text, "\nconst {}: Codec<{ty}> = {{\n  size: {size},", codec(name));
        add!(text, "  read(view, at) {{\n{read}  }},\n  write(view, at, value) {{\n{write}  }},\n}};");
    }
    for KindSchema { name, docs, id, senses, events, states, params } in &schema.kinds {
        let (name, types) =
            (name.to_upper_camel_case(), [senses, events, states].map(|ty| named(ty)).join(", "));
        add!(
            text,
            "\n{}export class {name}Crowd extends Crowd<{types}> {{\n  constructor(library: Library) {{",
            block_comment("", docs)
        );
        add!(
            text,
            "    super(library, {{ id: {id:#x}n, senses: {}, event: {} }});\n  }}",
            codec(senses),
            codec(events)
        );
        if let Some(params) = params {
            add!(text, "\n  /** A member's parameters. */\n  params(id: MemberId): {} {{", named(params));
            add!(text, "    return {}.read(new DataView(this.ask(\"params\", id)), 0);\n  }}", codec(params));
        }
        add!(text, "}}");
    }
    text
}

fn enumeration(ty: &str, docs: &str, cases: &[Case]) -> String {
    let mut text = format!("\n{docs}export enum {ty} {{\n");
    for Case { name, docs, value, .. } in cases {
        add!(text, "{}  {} = {value},", block_comment("  ", docs), free(name.to_upper_camel_case(), ""));
    }
    text + "}\n"
}

/// Adds the types of an event enum, and gives the bodies of its codec.
fn events(text: &mut String, schema: &Schema, (ty, docs): (&str, &str), cases: &[Case]) -> (String, String) {
    *text += &enumeration(&format!("{ty}Kind"), &format!("/** The variants of `{ty}`. */\n"), cases);
    let (mut read, mut variants) =
        (String::from("    const kind: number = view.getUint32(at, true);\n"), Vec::new());
    let mut write = String::from(
        "    const kind: number = (value as { kind: number }).kind;\n    view.setUint32(at, kind, true);\n",
    );
    for Case { name, docs, fields, .. } in cases {
        let (name, own) = (free(name.to_upper_camel_case(), ""), spell(schema, fields, "      "));
        let kind = format!("{ty}Kind.{name}");
        add!(
            text,
            "\n{}export interface {name}{ty} {{\n  kind: {kind};\n{}}}",
            block_comment("", docs),
            own.declared
        );
        add!(read, "    if (kind === {kind}) return {{{} kind }};", own.read);
        add!(write, "    if (value.kind === {kind}) {{\n{}      return;\n    }}", own.written);
        variants.push(format!("{name}{ty}"));
    }
    add!(
        text,
        "\n{docs}export type {ty} = {};",
        if cases.is_empty() { "never".to_owned() } else { variants.join(" | ") }
    );
    (read + "    return unknownEvent(kind);\n", write + "    unknownEvent(kind);\n")
}
