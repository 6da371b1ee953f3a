//! A C# file: structs with explicit layouts, and a crowd that is `IDisposable` and takes spans. It needs no `unsafe`.

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use walkon_export::__private::{Case, Definition, Field, KindSchema, Scalar, Schema, Shape, Type};

use super::text::{add, free, lines, notice};

/// The types that the file declares or uses.
const TYPES: &str = "Array CallingConvention Crowd DllImport Emitted Enum Exception FieldOffset LayoutKind Marshal Math MemberId \
    MemoryMarshal Native ObjectDisposedException ReadOnlySpan Span StructLayout System View WalkonException WalkonStatus";
const MEMBERS: &str = "Equals Finalize GetHashCode GetType Kind MemberwiseClone ReferenceEquals ToString";

fn named(name: &str) -> String {
    free(name.to_upper_camel_case(), TYPES)
}

/// A member cannot have the name of its type.
fn member(owner: &str, name: &str) -> String {
    free(name.to_upper_camel_case(), &format!("{owner} {MEMBERS}"))
}

fn scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::U8 => "byte",
        Scalar::U16 => "ushort",
        Scalar::U32 => "uint",
        Scalar::U64 => "ulong",
        Scalar::I8 => "sbyte",
        Scalar::I16 => "short",
        Scalar::I32 => "int",
        Scalar::I64 => "long",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
    }
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Scalar(own) => scalar(*own).to_owned(),
        Type::Named(name) => named(name),
    }
}

fn escape(docs: &str) -> Vec<String> {
    lines(docs)
        .iter()
        .map(|line| line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"))
        .collect()
}

fn summary(indent: &str, docs: &str) -> String {
    let text = escape(docs).join(&format!("\n{indent}/// "));
    if text.is_empty() { text } else { format!("{indent}/// <summary>{text}</summary>\n") }
}

pub fn wrapper(schema: &Schema) -> String {
    let (space, notice) = (schema.library.to_upper_camel_case(), notice(schema));
    let mut text = format!("// {notice}\n#nullable enable\n");
    add!(
        text,
        "// The library reads these fields, and their names and docs are its own.\n#pragma warning disable CS1591, CA1051, CA1707, CA1716, CA1720"
    );
    add!(text, "using System;\nusing System.Runtime.InteropServices;\n\nnamespace {space}\n{{");
    text += &include_str!("support/Walkon.cs").replace("$LIBRARY", &schema.library);
    for Definition { name, docs, size, shape } in &schema.types {
        let (ty, docs, layout) = (
            named(name),
            summary("    ", docs),
            format!("    [StructLayout(LayoutKind.Explicit, Size = {size})]"),
        );
        match shape {
            Shape::Struct(fields) => {
                add!(text, "\n{docs}{layout}\n    public struct {ty}\n    {{");
                for Field { name, docs, offset, ty: own } in fields {
                    add!(
                        text,
                        "{}        [FieldOffset({offset})] public {} {};",
                        summary("        ", docs),
                        spell(own),
                        member(&ty, name)
                    );
                }
            }
            Shape::Enum(repr, cases) => text += &format!("\n{docs}{}", open_enum(&ty, *repr, cases)),
            Shape::Events(cases) => {
                add!(
                    text,
                    "\n    /// <summary>The variants of <see cref=\"{ty}\"/>.</summary>\n{}    }}",
                    open_enum(&format!("{ty}Kind"), Scalar::U32, cases)
                );
                add!(text, "\n{docs}{layout}\n    public struct {ty}\n    {{");
                add!(
                    text,
                    "        /// <summary>Which variant it is.</summary>\n        [FieldOffset(0)] public {ty}Kind Kind;"
                );
                // This field gives the struct the same alignment as the library's.
                add!(text, "        [FieldOffset(8)] private readonly ulong alignment;");
                cases.iter().for_each(|case| text += &variant(&ty, case));
            }
        }
        add!(text, "    }}");
    }
    for KindSchema { name, docs, id, senses, events, states, params } in &schema.kinds {
        let (name, types) =
            (name.to_upper_camel_case(), [senses, events, states].map(|ty| named(ty)).join(", "));
        add!(text, "\n{}    public sealed class {name}Crowd : Crowd<{types}>\n    {{", summary("    ", docs));
        add!(
            text,
            "        /// <summary>Makes an empty crowd.</summary>\n        public {name}Crowd() : base({id:#x}UL) {{ }}"
        );
        if let Some(params) = params.as_deref().map(named) {
            add!(
                text,
                "\n        /// <summary>A member's parameters.</summary>\n        public {params} Params(MemberId id) => ReadParams<{params}>(id);"
            );
        }
        add!(text, "    }}");
    }
    text + "}\n"
}

fn open_enum(ty: &str, repr: Scalar, cases: &[Case]) -> String {
    let mut text = format!("    public enum {ty} : {}\n    {{\n", scalar(repr));
    for Case { name, docs, value, .. } in cases {
        add!(
            text,
            "{}        {} = {value},",
            summary("        ", docs),
            free(name.to_upper_camel_case(), "")
        );
    }
    text
}

/// The members for one variant: its private fields, a method that constructs it, and one that takes it apart.
fn variant(ty: &str, Case { name, docs, value, fields }: &Case) -> String {
    let (mut text, kind) = (String::from("\n"), format!("{ty}Kind.{}", free(name.to_upper_camel_case(), "")));
    let [mut inputs, mut outputs, mut sets]: [Vec<String>; 3] = Default::default();
    let (mut gets, mut notes) = (String::new(), String::new());
    for (index, Field { name, docs, offset, ty }) in fields.iter().enumerate() {
        let (field, name, ty) =
            (format!("field{value}_{index}"), free(name.to_lower_camel_case(), ""), spell(ty));
        add!(text, "        [FieldOffset({offset})] private {ty} {field};");
        add!(notes, "        /// <param name=\"{name}\">{}</param>", escape(docs).join(" "));
        inputs.push(format!("{ty} @{name}"));
        outputs.push(format!("out {ty} @{name}"));
        sets.push(format!(", {field} = @{name}"));
        add!(gets, "            @{name} = Kind == {kind} ? {field} : default;");
    }
    let (method, docs) = (member(ty, name), summary("        ", docs));
    add!(
        text,
        "{docs}{notes}        public static {ty} {method}({}) => new {ty} {{ Kind = {kind}{} }};",
        inputs.join(", "),
        sets.concat()
    );
    add!(
        text,
        "        /// <summary>Whether it is <c>{method}</c>.</summary>\n{notes}        public readonly bool Is{method}({})",
        outputs.join(", ")
    );
    text + &format!("        {{\n{gets}            return Kind == {kind};\n        }}\n")
}
