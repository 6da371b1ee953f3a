//! The part of JSON that a trace needs, so that reading one adds no dependency to a game.

use alloc::string::String;
use alloc::vec::Vec;

/// A trace nests five deep.
const MAX_DEPTH: usize = 16;

pub(super) enum Value {
    Null,
    Whole(u64),
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
    /// A boolean or another number, which no field of a trace holds.
    Other,
}

/// Fails with the offset of the byte at which `line` stops being one JSON value.
#[inline]
pub(super) fn parse(line: &str) -> Result<Value, usize> {
    let mut parser = Parser { rest: line };
    let value = parser.value(0).filter(|_| parser.rest.trim_ascii().is_empty());
    value.ok_or(line.len() - parser.rest.len())
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    #[inline]
    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat("\"") {
            self.text().map(Value::Text)
        } else if self.eat("[") {
            self.items("]", |parser| parser.value(depth + 1)).map(Value::List)
        } else if self.eat("{") {
            let field = |parser: &mut Self| {
                let key = parser.eat("\"").then(|| parser.text())??;
                Some((key, parser.eat(":").then(|| parser.value(depth + 1))??))
            };
            self.items("}", field).map(Value::Object)
        } else if self.eat("null") {
            Some(Value::Null)
        } else if self.eat("true") || self.eat("false") {
            Some(Value::Other)
        } else {
            let rest = self
                .rest
                .trim_start_matches(|letter| matches!(letter, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'));
            let number = &self.rest[..self.rest.len() - rest.len()];
            number.parse::<f64>().ok()?;
            self.rest = rest;
            Some(number.parse().map_or(Value::Other, Value::Whole))
        }
    }

    fn items<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            (items.is_empty() || self.eat(",")).then_some(())?;
            items.push(item(self)?);
        }
        Some(items)
    }

    /// The rest of a string, after its opening quote.
    #[inline]
    fn text(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            text.push(match self.letter()? {
                '"' => return Some(text),
                '\\' => match self.letter()? {
                    letter @ ('"' | '\\' | '/') => letter,
                    'b' => '\x08',
                    'f' => '\x0c',
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    'u' => self.escaped()?,
                    _ => return None,
                },
                letter => letter,
            });
        }
    }

    #[inline]
    fn escaped(&mut self) -> Option<char> {
        let first = self.unit()?;
        char::from_u32(first.into()).or_else(|| {
            self.rest = self.rest.strip_prefix("\\u")?;
            char::decode_utf16([first, self.unit()?]).next()?.ok()
        })
    }

    #[inline]
    fn unit(&mut self) -> Option<u16> {
        (0..4).try_fold(0, |unit, _| Some(unit * 16 + self.letter()?.to_digit(16)? as u16))
    }

    #[inline]
    fn letter(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    #[inline]
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }
}
