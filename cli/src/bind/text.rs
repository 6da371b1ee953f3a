//! Helpers that all wrappers share: escaping the user's names and docs for use in generated source.

use walkon_export::__private::{Definition, Schema};

/// Adds a formatted line to a `String`.
macro_rules! line {
    ($text:expr) => { $text.push('\n') };
    ($text:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $text.push_str(&line);
        $text.push('\n');
    }};
}
pub(super) use line as add;

/// The first line of a wrapper, without the comment's marks.
pub fn notice(schema: &Schema) -> String {
    format!("Written by `cargo walkon bind` for the library `{}`. Do not edit it.", schema.library)
}

/// `name`, or `name_` if it is one of the words in `reserved`. A leading digit gets a letter before it.
pub fn free(name: String, reserved: &str) -> String {
    match name.chars().next() {
        None | Some('0'..='9') => format!("n{name}"),
        _ if reserved.split_whitespace().any(|word| word == name) => name + "_",
        _ => name,
    }
}

pub fn definition<'a>(schema: &'a Schema, name: &str) -> Option<&'a Definition> {
    schema.types.iter().find(|own| own.name == name)
}

/// The lines of a doc comment, split at every character that any target language treats as a line break.
pub fn lines(docs: &str) -> Vec<&str> {
    let is_break =
        |letter: char| (letter.is_control() && letter != '\t') || "\u{2028}\u{2029}".contains(letter);
    if docs.trim().is_empty() { Vec::new() } else { docs.trim().split(is_break).map(str::trim).collect() }
}

/// `docs` as a `/** */` comment and a line break, or nothing.
pub fn block_comment(indent: &str, docs: &str) -> String {
    // C joins a line that ends in a backslash to the next, and may read `??/` as one.
    let escape = |line: &str| {
        let line = line.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ?").replace("??", "? ?");
        if line.ends_with('\\') { line + " ." } else { line }
    };
    match &lines(docs)[..] {
        [] => String::new(),
        [only] => format!("{indent}/** {} */\n", escape(only)),
        all => {
            let body =
                all.iter().map(|line| format!("{indent} * {}", escape(line)).trim_end().to_owned() + "\n");
            format!("{indent}/**\n{}{indent} */\n", String::from_iter(body))
        }
    }
}
