//! Reads those guards and actions that SCXML can say. Each reader gives `None` for any other Rust.

use alloc::{format, string::String, vec::Vec};

use crate::outline::Code;

type Text = &'static str;

pub(super) enum Statement {
    Raise(Text),
    Emit(Text),
    /// With its delay as SCXML writes it.
    Send(Text, Option<String>),
    Cancel(Text),
    If(Vec<Branch>),
}

/// A `cond`, which an `else` lacks, and what follows it.
pub(super) type Branch = (Option<String>, Vec<Statement>);

/// `ids` has the id of each state.
pub(super) fn statements(code: &Code, ids: &[String]) -> Option<Vec<Statement>> {
    Reader::new(code.text, &code.tests, ids).whole(Reader::statements)
}

pub(super) fn condition(code: &Code, ids: &[String]) -> Option<String> {
    Reader::new(code.text, &code.tests, ids).whole(Reader::condition)
}

pub(super) fn delay(text: Text) -> Option<String> {
    Reader::new(text, &[], &[]).whole(Reader::delay)
}

pub(super) fn is_in(id: &str) -> String {
    format!("In('{id}')")
}

/// An ECMAScript expression that stands for `text`, which only Rust can run.
pub(super) fn rust(text: &str) -> String {
    // ECMAScript takes the last two for the ends of lines.
    let text = text.replace('\\', r"\\").replace('\'', r"\'").replace(['\u{2028}', '\u{2029}'], " ");
    format!("rust('{text}')")
}

struct Reader<'a> {
    rest: Text,
    ids: &'a [String],
    /// A sub-chart's code has its own names for states, so they are matched to these by order of mention.
    tests: &'a [Option<usize>],
    mentioned: Vec<Text>,
}

impl<'a> Reader<'a> {
    fn new(rest: Text, tests: &'a [Option<usize>], ids: &'a [String]) -> Self {
        Self { rest, ids, tests, mentioned: Vec::new() }
    }

    fn whole<T>(mut self, read: fn(&mut Self) -> Option<T>) -> Option<T> {
        read(&mut self).filter(|_| self.rest.trim().is_empty() && self.mentioned.len() == self.tests.len())
    }

    fn statements(&mut self) -> Option<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            while self.eat(";") {}
            if self.rest.is_empty() || self.rest.starts_with('}') {
                return Some(statements);
            }
            statements.push(if self.eat_word("if") { self.branches()? } else { self.call()? });
        }
    }

    fn branches(&mut self) -> Option<Statement> {
        let mut branches = Vec::from([(Some(self.condition()?), self.block()?)]);
        while self.eat_word("else") {
            let condition = if self.eat_word("if") { Some(self.condition()?) } else { None };
            branches.push((condition, self.block()?));
        }
        Some(Statement::If(branches))
    }

    fn block(&mut self) -> Option<Vec<Statement>> {
        self.expect(&["{"])?;
        self.statements().filter(|_| self.eat("}"))
    }

    fn call(&mut self) -> Option<Statement> {
        let name = self.word();
        self.expect(&["!", "("])?;
        let event = Some(self.word()).filter(|event| event.starts_with(char::is_uppercase))?;
        let statement = match name {
            "raise" => Statement::Raise(event),
            "emit" => Statement::Emit(event),
            "cancel" => Statement::Cancel(event),
            "send" if self.eat(",") => Statement::Send(event, Some(self.delay()?)),
            "send" => Statement::Send(event, None),
            _ => return None,
        };
        self.eat(")").then_some(statement)
    }

    /// The operators have the same precedence in both languages.
    fn condition(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            while self.eat("!") {
                text.push('!');
            }
            text += &self.operand()?;
            match ["&&", "||"].into_iter().find(|operator| self.eat(operator)) {
                Some(operator) => text.extend([" ", operator, " "]),
                None => return Some(text),
            }
        }
    }

    fn operand(&mut self) -> Option<String> {
        if self.eat("(") {
            return self.condition().filter(|_| self.eat(")")).map(|inner| format!("({inner})"));
        }
        match self.word() {
            constant @ ("true" | "false") => return Some(constant.into()),
            "is_in" => self.expect(&["!", "("])?,
            _ => return None,
        }
        let name = self.word();
        self.expect(&[")"])?;
        if !self.mentioned.contains(&name) {
            self.mentioned.push(name);
        }
        let state = self.tests.get(self.mentioned.iter().position(|&known| known == name)?)?;
        Some(state.map_or_else(|| "false".into(), |state| is_in(&self.ids[state])))
    }

    /// A literal, or the call that importing a file makes of one. SCXML has only seconds and milliseconds.
    fn delay(&mut self) -> Option<String> {
        let nanos = if self.eat("::") {
            self.expect(&["core", "::", "time", "::", "Duration", "::", "new", "("])?;
            let seconds: u128 = self.word().strip_suffix("u64")?.parse().ok()?;
            self.expect(&[","])?;
            let nanos: u128 = self.word().strip_suffix("u32")?.parse().ok()?;
            self.expect(&[")"])?;
            seconds.checked_mul(1_000_000_000)?.checked_add(nanos)?
        } else {
            self.literal()?
        };
        let (unit, size, digits) =
            if nanos >= 1_000_000_000 { ("s", 1_000_000_000, 9) } else { ("ms", 1_000_000, 6) };
        let number = format!("{}.{:0digits$}", nanos / size, nanos % size);
        Some(format!("{}{unit}", number.trim_end_matches('0').trim_end_matches('.')))
    }

    fn literal(&mut self) -> Option<u128> {
        let (number, rest) =
            self.rest.trim_start().split_at(self.rest.trim_start().find(char::is_alphabetic)?);
        self.rest = rest;
        let unit: u128 = match self.word() {
            "us" => 1_000,
            "ms" => 1_000_000,
            "s" => 1_000_000_000,
            "min" => 60_000_000_000,
            "h" => 3_600_000_000_000,
            _ => return None,
        };
        let number = number.replace('_', "");
        let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
        let digits: u128 = [whole, fraction].concat().parse().ok()?;
        Some(digits.checked_mul(unit)? / 10u128.checked_pow(fraction.len().try_into().ok()?)?)
    }

    fn word(&mut self) -> Text {
        let text = self.rest.trim_start().trim_start_matches("r#");
        let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
        self.rest = &text[end..];
        &text[..end]
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let before = self.rest;
        let is_next = self.word() == word;
        if !is_next {
            self.rest = before;
        }
        is_next
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbols: &[&str]) -> Option<()> {
        symbols.iter().all(|symbol| self.eat(symbol)).then_some(())
    }
}
