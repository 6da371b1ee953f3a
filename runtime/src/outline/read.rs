//! Reads the string that `generate/outline.rs` in the macros writes, field for field. The two crates
//! are always of one release, so the string has no version.

use alloc::vec::Vec;

use super::*;

pub(crate) fn outline(text: &'static str) -> Outline {
    let (module, rest) = text.split_once(' ').unwrap_or_default();
    let mut reader = Reader { rest, files: Vec::new() };
    let base = reader.optional();
    let semantics = match reader.number() {
        0 => Semantics::Scxml,
        1 => Semantics::Statemate,
        _ => Semantics::StatemateSynchronous,
    };
    let mut states = reader.list(Reader::state);
    for child in 0..states.len() {
        if let Some(parent) = states[child].parent {
            states[parent].children.push(child);
        }
    }
    let name = states.first().map_or("", |chart| chart.name);
    let (histories, transitions) = (reader.list(Reader::history), reader.list(Reader::transition));
    Outline { name, module, base, semantics, states, histories, transitions }
}

struct Reader {
    rest: &'static str,
    files: Vec<&'static str>,
}

impl Reader {
    fn state(&mut self) -> State {
        State {
            name: self.string(),
            kind: match self.number() {
                0 => StateKind::State,
                1 => StateKind::Parallel,
                _ => StateKind::Final,
            },
            parent: self.number().checked_sub(1),
            children: Vec::new(),
            docs: self.string(),
            sub_chart: self.optional(),
            made_by: self.optional(),
            initial: self.list(Self::target),
            initial_action: self.list(Self::code).pop(),
            entry: self.list(Self::code),
            exit: self.list(Self::code),
            during: self.list(Self::code),
        }
    }

    fn history(&mut self) -> History {
        History {
            name: self.string(),
            owner: self.number(),
            is_deep: self.number() == 1,
            default: self.list(Self::target),
            default_action: self.list(Self::code).pop(),
        }
    }

    fn transition(&mut self) -> Transition {
        Transition {
            source: self.number(),
            trigger_text: self.string(),
            trigger: self.trigger(),
            guards: self.list(Self::code),
            only_if: self.optional(),
            arms: self.list(Self::arm),
            action: self.list(Self::code).pop(),
            location: self.location(),
            made_by: self.optional(),
        }
    }

    fn trigger(&mut self) -> Trigger {
        match self.number() {
            0 => Trigger::Event(self.list(Self::string)),
            1 => Trigger::Defer(self.list(Self::string)),
            2 => Trigger::Done(self.number()),
            3 => Trigger::Entered(self.number()),
            4 => Trigger::Exited(self.number()),
            5 => Trigger::After,
            6 => Trigger::Every,
            _ => Trigger::Eventless,
        }
    }

    fn arm(&mut self) -> Arm {
        Arm {
            weight: self.optional(),
            targets: self.list(Self::target),
            reenters: self.number() == 1,
            resets: self.number() == 1,
            rests: self.number() == 1,
            only_if: self.optional(),
        }
    }

    fn code(&mut self) -> Code {
        Code {
            text: self.string(),
            location: self.location(),
            only_if: self.optional(),
            emits: self.list(Self::string),
            tests: self.list(|reader| reader.number().checked_sub(1)),
        }
    }

    fn target(&mut self) -> Target {
        if self.number() == 1 { Target::History(self.number()) } else { Target::State(self.number()) }
    }

    fn location(&mut self) -> Location {
        let number = self.number();
        if number == self.files.len() {
            let file = self.string();
            self.files.push(file);
        }
        Location { file: self.files[number], line: self.number() }
    }

    fn list<T>(&mut self, read: fn(&mut Self) -> T) -> Vec<T> {
        (0..self.number()).map(|_| read(self)).collect()
    }

    fn optional(&mut self) -> Option<&'static str> {
        Some(self.string()).filter(|text| !text.is_empty())
    }

    fn string(&mut self) -> &'static str {
        let length = self.number();
        let (text, rest) = self.rest.split_at_checked(length).unwrap_or_default();
        self.rest = rest.get(1..).unwrap_or_default();
        text
    }

    fn number(&mut self) -> usize {
        let (number, rest) = self.rest.split_once(' ').unwrap_or_default();
        self.rest = rest;
        number.parse().unwrap_or_default()
    }
}
