//! Reads a tuning from TOML, tolerating the encodings and stray characters that text editors produce.

use alloc::{format, string::String, vec::Vec};

use ::toml::de::{DeTable, DeValue};

use super::{Mistake, Node, TuningError, Value, number};
use crate::{Machine, Tuning};

const MAX_BYTES: usize = 1 << 20;
/// The file is parsed again after each unreadable line, so their number must be limited.
const MAX_UNREADABLE_LINES: usize = 100;

impl<N: Machine + 'static> Tuning<N> {
    /// Reads a tuning file, given as text or as its bytes in UTF-8 or UTF-16.
    ///
    /// ```
    /// walkon::variants! {
    ///     npc Archer { params { arrows: u8 in 5..=20; } }
    /// }
    ///
    /// let tuning = walkon::Tuning::<Archer>::from_toml("[params]\narrows = { min = 18 }")?;
    /// assert!(tuning.spawn(1, 4711)?.params().arrows >= 18);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Lists every wrong line, name, type and range. A file over 1 MiB is refused. A few NPCs of each variant are
    /// spawned as a trial, and a setting that makes one fail is an error too.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Self, TuningError> {
        let bytes = file.as_ref();
        if bytes.len() > MAX_BYTES {
            return Err(Mistake { line: None, message: "a tuning file is at most 1 MiB".into() }.alone());
        }
        let (nodes, mistakes) = parse(decode(bytes));
        super::read(&nodes, mistakes)
    }
}

/// Parses as much of `text` as possible, with a mistake for each unreadable line.
///
/// An unreadable line is blanked and the rest parsed again, because the parser's own recovery turns one typo into
/// several errors. Parsing stops if it is unclear how many lines the typo affects.
#[inline]
fn parse(mut text: String) -> (Vec<Node>, Vec<Mistake>) {
    let mut mistakes = Vec::new();
    loop {
        let ends = Lines(text.match_indices('\n').map(|(offset, _)| offset).collect());
        let (table, errors) = DeTable::parse_recoverable(&text);
        let errors =
            errors.iter().map(|error| (error.span().map(|span| ends.at(span.start)), error.message()));
        let Some((line, expected)) = errors.min_by_key(|(line, _)| line.unwrap_or(usize::MAX)) else {
            return (ends.nodes(table.get_ref()), mistakes);
        };
        let mut lines: Vec<_> = text.split('\n').collect();
        mistakes
            .push(Mistake { line, message: syntax_error(line.map_or("", |line| lines[line - 1]), expected) });
        let Some(index) = line.map(|line| line - 1) else { return (Vec::new(), mistakes) };
        if mistakes.len() == MAX_UNREADABLE_LINES || !blank_out(&mut lines, index) {
            let message = "the rest of the file was not checked: mend this first".into();
            mistakes.extend((mistakes.len() == MAX_UNREADABLE_LINES).then_some(Mistake { line, message }));
            let before = lines[..index].join("\n");
            return (
                DeTable::parse(&before).map(|table| ends.nodes(table.get_ref())).unwrap_or_default(),
                mistakes,
            );
        }
        drop(table);
        text = lines.join("\n");
    }
}

/// Empties the line at `index` and those that make no sense without it. Fails if it is part of a longer value.
#[inline]
fn blank_out(lines: &mut [&str], index: usize) -> bool {
    let starts_with = |line: &str, start: &str| line.trim_start().starts_with(start);
    let code = lines[index].split('#').next().unwrap_or("");
    if lines[index].is_empty() || DeTable::parse(&lines[..index].join("\n")).is_err() {
        return false;
    }
    if starts_with(code, "```") {
        lines.iter_mut().filter(|line| starts_with(line, "```")).for_each(|line| *line = "");
    } else if starts_with(code, "[") {
        lines[index + 1..].iter_mut().take_while(|line| !starts_with(line, "[")).for_each(|line| *line = "");
    } else if code.matches(['{', '[']).count() > code.matches(['}', ']']).count() || code.contains("\"\"\"") {
        return false;
    }
    lines[index] = "";
    true
}

/// Text with plain line ends and spaces. Bytes of other encodings become U+FFFD, which does no
/// harm in a comment and is an error anywhere else.
#[inline]
fn decode(bytes: &[u8]) -> String {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => wide(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    let text = text.trim_end_matches(['\0', '\x1A']).replace("\r\r\n", "\n").replace("\r\n", "\n");
    let tidied = text.chars().filter_map(|letter| match letter {
        '\u{FEFF}' | '\u{200B}' => None,
        '\r' => Some('\n'),
        '\u{A0}' | '\u{202F}' | '\u{3000}' => Some(' '),
        _ => Some(letter),
    });
    tidied.collect()
}

/// Turns the parser's "expected .." message into a guess at the mistake that the author made.
#[inline]
fn syntax_error(line: &str, expected: &str) -> String {
    let code = line.split('#').next().unwrap_or("").trim();
    let values = code.split_once('=').map_or("", |(_, values)| values);
    // Outside quotes, and with no spaces.
    let bare: Vec<_> = values.split('"').step_by(2).flat_map(str::chars).filter(|&c| c != ' ').collect();
    let follows_digit = |next: fn(&[char]) -> bool| {
        (1..bare.len()).any(|at| bare[at - 1].is_ascii_digit() && next(&bare[at..]))
    };
    let cause = if expected.contains("duplicate") {
        "this is given a second time: keep one"
    } else if code.contains('\u{FFFD}') {
        "this is not UTF-8: save the file as UTF-8"
    } else if code.contains(['“', '”', '„', '‘', '’']) {
        "these quotes are curly: write straight ones, as in \"1.5s\""
    } else if number::looks_like_range(values) {
        number::RANGE_FORM
    } else if code.contains(['−', '–']) {
        "this dash is not a minus sign: write `-`"
    } else if code.starts_with("```") {
        "this is a Markdown fence: delete it, and the one at the end"
    } else if code.starts_with("//") || code.starts_with(';') {
        "a comment begins with `#`"
    } else if expected.contains("extend") {
        "a name cannot have both a value and parts: put the longer name in quotes, as in \"ears.lazy\""
    } else if values.contains("..") {
        number::RANGE_FORM
    } else if follows_digit(|rest| matches!(rest, [',', '0'..='9', ..])) {
        "write decimals with a point, and thousands with nothing"
    } else if follows_digit(|rest| matches!(rest, ['%' | 's' | 'm' | 'h' | 'u', ..]))
        && !expected.contains("comma")
    {
        "a time or a percentage needs quotes, as in \"1.5s\" or \"50%\""
    } else if code.contains(':') && !code.contains('=') {
        "write `=` between a name and its value, not `:`"
    } else {
        expected
    };
    let shown: String =
        code.chars().take(60).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if shown.is_empty() { cause.into() } else { format!("cannot read `{shown}`: {cause}") }
}

/// The offset at which each line ends.
struct Lines(Vec<usize>);

impl Lines {
    #[inline]
    fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }

    #[inline]
    fn nodes(&self, table: &DeTable<'_>) -> Vec<Node> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let nodes = entries.into_iter().map(|(key, value)| {
            Node::new(key.get_ref(), Some(self.at(key.span().start)), self.value(value.get_ref()))
        });
        nodes.collect()
    }

    #[inline]
    fn value(&self, value: &DeValue<'_>) -> Value {
        match value {
            DeValue::String(text) => Value::Text(String::from(&**text)),
            DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix())
                .map_or(Value::Other("one with so many digits"), Value::Whole),
            // Keep the text: `1.000` may mean a thousand, which matters if a whole number is expected.
            DeValue::Float(real) if number::may_be_thousands(real.as_str()) => {
                Value::Text(real.as_str().into())
            }
            DeValue::Float(real) => Value::Real(real.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(value) => Value::Bool(*value),
            DeValue::Datetime(_) => Value::Other("a date or a time of day"),
            DeValue::Array(_) => Value::Other("a list"),
            DeValue::Table(table) => Value::Table(self.nodes(table)),
        }
    }
}
