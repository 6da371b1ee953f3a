//! Writes a stub for each line that a chart's body lacks. The stubs compile unchanged.

use super::bindings::{Sort, normalised};
use super::sent::string_literal;
use crate::syntax::cursor::is_keyword;
use crate::syntax::tokens::snake_case;

/// The kinds of line in a chart's body, in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Unit,
    Output,
    Event,
    Data,
    Binding(Sort),
}

pub struct Stub {
    pub section: Section,
    word: &'static str,
    /// A name or a script from the file.
    text: String,
    rest: String,
}

impl Stub {
    /// The stub on one line, for a message.
    pub fn line(&self) -> String {
        format!("{} {}{}", self.word, self.name(), self.rest)
    }

    /// The stub for a source file, where a script keeps its line breaks.
    pub fn lines(&self) -> String {
        let is_plain = |letter: char| " \t\n\"'\\".contains(letter) || letter.escape_debug().len() == 1;
        if !self.text.trim().contains('\n')
            || !self.text.chars().all(is_plain)
            || self.text.contains(&"#".repeat(100))
        {
            return self.line();
        }
        let lines = Vec::from_iter(self.text.lines().map(str::trim_end).filter(|line| !line.is_empty()));
        let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        // An unindented first line began right after the element's tag, so it does not count for the common indent.
        let common = lines.iter().skip(usize::from(indent(&lines[0]) == 0)).map(indent).min().unwrap_or(0);
        let text: String =
            lines.iter().map(|line| format!("            {}\n", &line[common.min(indent(line))..])).collect();
        let fence = (0..).map(|count| "#".repeat(count)).find(|fence| !text.contains(&format!("\"{fence}")));
        let (Self { word, rest, .. }, fence) = (self, fence.unwrap_or_default());
        format!("{word} r{fence}\"\n{text}        \"{fence}{rest}")
    }

    pub fn name(&self) -> String {
        let text = normalised(&self.text);
        if is_identifier(&text) { text } else { format!("{text:?}") }
    }
}

pub fn binding(sort: Sort, text: &str, rest: &str) -> Stub {
    Stub { section: Section::Binding(sort), word: sort.word(), text: text.to_owned(), rest: rest.to_owned() }
}

pub fn output(event: &str) -> Stub {
    Stub { section: Section::Output, word: "outputs", text: event.to_owned(), rest: ";".to_owned() }
}

pub fn payload(event: &str) -> Stub {
    Stub { section: Section::Event, word: "event", text: event.to_owned(), rest: "(());".to_owned() }
}

pub fn delay_unit(unit: &str) -> Stub {
    Stub { section: Section::Unit, word: "delay_unit", text: unit.to_owned(), rest: ";".to_owned() }
}

/// The `let` for a `<data>`. Its type is guessed from `value`, the initial script, or else from the `later`
/// assignments.
pub fn datum(name: &str, value: Option<&str>, later: &[&str]) -> Stub {
    let rest = match value.and_then(|value| guess(value, 0)) {
        Some((ty, value)) => format!(": {ty} = {value};"),
        None => format!(
            ": {};",
            later.iter().find_map(|value| guess(value, 0)).map_or("()".to_owned(), |(ty, _)| ty)
        ),
    };
    Stub { section: Section::Data, word: "let", text: name.to_owned(), rest }
}

/// Guesses the Rust type and value of a script that is a literal.
fn guess(script: &str, depth: usize) -> Option<(String, String)> {
    let script = script.trim();
    let typed = |ty: &str, value: String| Some((ty.to_owned(), value));
    if let Ok(flag) = script.parse::<bool>() {
        typed("bool", flag.to_string())
    } else if let Ok(number) = script.parse::<i64>() {
        typed(if i32::try_from(number).is_ok() { "i32" } else { "i64" }, number.to_string())
    } else if let Some(number) = script.parse::<f64>().ok().filter(|number| number.is_finite()) {
        typed("f64", format!("{number:?}"))
    } else if let Some((text, "")) = string_literal(script) {
        typed(
            "String",
            if text.is_empty() { "String::new()".to_owned() } else { format!("{text:?}.to_owned()") },
        )
    } else {
        let inside = script.strip_prefix('[')?.strip_suffix(']').filter(|_| depth < 4)?;
        let items: Vec<_> =
            elements(inside).iter().map(|item| guess(item, depth + 1)).collect::<Option<_>>()?;
        let ty = items.first().map_or("i32", |(ty, _)| ty);
        let values =
            items.iter().map(|(own, value)| (own == ty).then_some(&**value)).collect::<Option<Vec<_>>>()?;
        Some((format!("Vec<{ty}>"), format!("vec![{}]", values.join(", "))))
    }
}

/// Splits an array literal's content at its top-level commas, and drops block comments.
fn elements(list: &str) -> Vec<String> {
    let bare: String = list
        .split("/*")
        .enumerate()
        .map(|(index, part)| match part.split_once("*/") {
            Some((_, after)) if index > 0 => after,
            _ => part,
        })
        .collect();
    let mut depth = 0;
    let is_separator = |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        letter == ',' && depth == 0
    };
    bare.split(is_separator).filter(|item| !item.trim().is_empty()).map(str::to_owned).collect()
}

/// The name in snake case that a `let` may have for the datum `id`.
pub fn datum_name(id: &str) -> String {
    let snake = snake_case(id);
    let words = snake.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join("_");
    if is_identifier(&name) { name } else { format!("data_{name}") }
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !is_keyword(text)
        && text != "gen"
}
