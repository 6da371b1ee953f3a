//! The short form of a structure: `Calm { Patrolling after => ?rest }; Calm on Noise => Searching`.

use std::str::FromStr;

use super::{Graph, Kind, QUERY_LIMITS, ROOT, State, Structure, Transition, Trigger};
use crate::cases::error::{CaseError, CaseErrorKind};
use crate::quote::quoted;

const KINDS: [(&str, Kind); 4] = [
    ("state", Kind::State),
    ("parallel", Kind::Parallel),
    ("final", Kind::Final),
    ("history", Kind::History),
];
const ARROWS: [&str; 2] = ["=>", "->"];
const ENDS: [&str; 3] = [";", "\n", "}"];

impl FromStr for Structure {
    type Err = CaseError;

    fn from_str(text: &str) -> Result<Self, CaseError> {
        let mut parser = Parser { text, rest: text, graph: Graph::new(""), targets: Vec::new() };
        parser.items(ROOT)?;
        if !parser.rest.is_empty() {
            return Err(parser.fault("this `}` closes nothing"));
        }
        // Last, because a target may be placed after it is named.
        for (transition, name) in std::mem::take(&mut parser.targets) {
            parser.graph.transitions[transition].target = Some(parser.place(name, ROOT)?);
        }
        Ok(Self(parser.graph))
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    graph: Graph,
    targets: Vec<(usize, &'a str)>,
}

impl<'a> Parser<'a> {
    fn items(&mut self, parent: usize) -> Result<(), CaseError> {
        loop {
            while self.eat(";") || self.eat("\n") {}
            if matches!(self.peek(), "" | "}") {
                return Ok(());
            }
            self.item(parent)?;
        }
    }

    fn item(&mut self, parent: usize) -> Result<(), CaseError> {
        let mut source = parent;
        if !self.is_at_transition() {
            let kind = KINDS.into_iter().find(|(keyword, _)| self.eat(keyword));
            let name = self.name("a state")?;
            source = self.place(name, parent)?;
            if let Some((_, kind)) = kind {
                self.graph.states[source].kind = kind;
            }
            if self.eat("{") {
                self.items(source)?;
                return if self.eat("}") { Ok(()) } else { Err(self.expected("`}`")) };
            }
        }
        let mut may_follow =
            "`{`, `;`, `=>` or a trigger (`on`, `when`, `always`, `after`, `every`, `defer`)";
        if self.is_at_transition() {
            self.transition(source)?;
            may_follow = "`;`";
        }
        if self.peek().is_empty() || ENDS.contains(&self.peek()) {
            Ok(())
        } else {
            Err(self.expected(may_follow))
        }
    }

    fn is_at_transition(&self) -> bool {
        let next = self.peek();
        matches!(next, "if" | "always")
            || ARROWS.contains(&next)
            || Trigger::WRITTEN.iter().any(|trigger| trigger.keyword() == next)
    }

    fn transition(&mut self, source: usize) -> Result<(), CaseError> {
        let written = Trigger::WRITTEN.into_iter().find(|trigger| self.eat(trigger.keyword()));
        let trigger =
            written.unwrap_or_else(|| if self.eat("always") { Trigger::When } else { Trigger::Any });
        let mut events = Vec::new();
        if matches!(trigger, Trigger::On | Trigger::Defer) && is_name(self.peek()) {
            events.push(self.name("an event")?.to_owned());
            while self.eat("|") {
                events.push(self.name("an event")?.to_owned());
            }
        }
        if matches!(trigger, Trigger::After | Trigger::Every) {
            // A delay may be written, and is not compared.
            self.free_text(Some("if"));
        }
        let guard = if self.eat("if") || trigger == Trigger::When { self.free_text(None) } else { "" };
        if ARROWS.iter().any(|arrow| self.eat(arrow)) {
            let target = self.name("a target state")?;
            self.targets.push((self.graph.transitions.len(), target));
        }
        self.graph.transitions.push(Transition {
            source,
            trigger,
            events,
            guard: guard.to_owned(),
            target: None,
        });
        self.check_size()
    }

    /// The state called `name`, which is made in `parent` if it is new. The top level may name any state.
    fn place(&mut self, name: &str, parent: usize) -> Result<usize, CaseError> {
        let states = &mut self.graph.states;
        match states.iter().position(|state| state.name == name) {
            Some(state) if parent == ROOT || states[state].parent == parent => Ok(state),
            Some(_) => {
                Err(self.fault(&format!("{} is already elsewhere; put it in its parent first", quoted(name))))
            }
            None => {
                states.push(State { name: name.to_owned(), kind: Kind::State, parent });
                self.check_size().map(|()| self.graph.states.len() - 1)
            }
        }
    }

    /// This also bounds the depth of recursion, since each level needs a state of its own.
    fn check_size(&self) -> Result<(), CaseError> {
        self.graph.check_size("the short form", QUERY_LIMITS)
    }

    fn name(&mut self, what: &str) -> Result<&'a str, CaseError> {
        if is_name(self.peek()) { Ok(self.take()) } else { Err(self.expected(what)) }
    }

    /// Everything up to an arrow, the end of the item, or `stop`.
    fn free_text(&mut self, stop: Option<&str>) -> &'a str {
        let start = self.rest;
        let stops = |next| {
            ARROWS.contains(&next) || ENDS.contains(&next) || matches!(next, "" | "{") || stop == Some(next)
        };
        while !stops(self.peek()) {
            self.take();
        }
        start[..start.len() - self.rest.len()].trim()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && !self.take().is_empty()
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.ahead()[token.len()..];
        token
    }

    /// A name, an arrow or one character. It is empty at the end.
    fn peek(&self) -> &'a str {
        let ahead = self.ahead();
        let length = match ahead.chars().next() {
            None => 0,
            Some(_) if ARROWS.iter().any(|arrow| ahead.starts_with(arrow)) => 2,
            Some(first) if first == '?' || is_in_name(first) => {
                let mut letters = ahead.char_indices().skip(1);
                letters.find(|&(_, letter)| !is_in_name(letter)).map_or(ahead.len(), |(end, _)| end)
            }
            Some(first) => first.len_utf8(),
        };
        &ahead[..length]
    }

    fn ahead(&self) -> &'a str {
        self.rest.trim_start_matches(|letter: char| letter.is_whitespace() && letter != '\n')
    }

    fn expected(&self, what: &str) -> CaseError {
        let found = if self.peek().is_empty() { "the end".to_owned() } else { quoted(self.peek()) };
        self.fault(&format!("expected {what}, found {found}"))
    }

    fn fault(&self, message: &str) -> CaseError {
        let place = self.text[..self.text.len() - self.ahead().len()].chars().count() + 1;
        CaseErrorKind::Syntax.because(format!("structure, character {place}: {message}"))
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_name(token: &str) -> bool {
    token != "if" && token.chars().any(is_in_name)
}
