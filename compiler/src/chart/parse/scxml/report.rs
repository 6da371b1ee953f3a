//! Collects the errors and warnings about an SCXML file, and about what its chart's body lacks.

use std::fmt::Display;

use walkon_model::suggest::{did_you_mean, nearest};

use super::document::{Element, Fault, clip};

/// Limits the messages, since finding each one's line takes a pass over the file.
const MAX_MESSAGES: usize = 50;

/// The names of the lints, for `#[allow]`.
pub const IDLE_ELEMENT: &str = "idle_element";
pub const UNHEARD_SEND: &str = "unheard_send";
pub const FOREIGN_ACTION: &str = "foreign_action";
pub const LINTS: [&str; 3] = [IDLE_ELEMENT, UNHEARD_SEND, FOREIGN_ACTION];

/// The faults of one file.
pub struct Report {
    path: String,
    faults: Vec<Fault>,
    warnings: Vec<(&'static str, Fault)>,
}

impl Report {
    pub fn new(path: String) -> Self {
        Self { path, faults: Vec::new(), warnings: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.faults.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.faults.len() >= MAX_MESSAGES
    }

    pub fn fault(&mut self, fault: Fault) {
        self.faults.push(fault);
    }

    pub fn error(&mut self, element: Element, problem: impl Display) {
        if !self.is_full() {
            self.fault(element.fault(problem));
        }
    }

    pub fn warn(&mut self, lint: &'static str, element: Element, problem: impl Display) {
        if self.warnings.len() < MAX_MESSAGES {
            self.warnings.push((lint, element.fault(problem)));
        }
    }

    /// Reports `problem`, and suggests the name in `known` that is nearest to `typed`.
    pub fn unknown<'n>(
        &mut self,
        element: Element,
        problem: impl Display,
        typed: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) {
        if !self.is_full() {
            self.error(element, format!("{problem}{}", did_you_mean(clip(typed), &Vec::from_iter(known))));
        }
    }

    /// Refuses a child of `parent` that is none of `allowed`.
    pub fn misplaced(&mut self, element: Element, parent: Element, allowed: &[&str]) {
        let problem = format!("cannot stand in `<{}>`", parent.name());
        self.unknown(element, problem, element.name(), allowed.iter().copied());
    }

    /// Refuses every child of `element`.
    pub fn childless(&mut self, element: Element) {
        element.children().for_each(|child| self.misplaced(child, element, &[]));
    }

    /// Reports the attributes that need a script engine or look like typos for one of `known`. Returns true if there
    /// were none. Other unknown attributes are ignored, since editors add their own.
    pub fn attributes(&mut self, element: Element, known: &[&str]) -> bool {
        let mut is_sound = true;
        for (name, _) in element.attributes() {
            if known.contains(&name) {
                continue;
            }
            let absent = known.iter().filter(|known| element.attribute(known).is_none());
            if name.ends_with("expr") || ["idlocation", "namelist", "src"].contains(&name) {
                self.error(element, format!("has `{name}`, which needs a script engine: give a fixed value"));
            } else if let Some(meant) = nearest(clip(name), &Vec::from_iter(absent.copied())) {
                self.error(element, format!("takes no `{name}`; did you mean `{meant}`?"));
            } else {
                continue;
            }
            is_sound = false;
        }
        is_sound
    }

    /// Whether the `type` of `element` is `other` rather than `default`.
    pub fn has_type(&mut self, element: Element, other: &str, default: &str) -> bool {
        let written = element.attribute("type").unwrap_or(default);
        if written != other && written != default {
            self.unknown(element, format!("has no type `{}`", clip(written)), written, [default, other]);
        }
        written == other
    }

    /// The error messages, sorted by file and line.
    pub fn errors(&mut self) -> Vec<String> {
        let more =
            self.is_full().then(|| format!("{}: only the first {MAX_MESSAGES} errors are shown", self.path));
        let own = &self.path;
        self.faults.sort_by_key(|fault| (fault.path.clone().filter(|path| path != own), fault.line));
        self.faults.iter().map(|fault| self.message(fault)).chain(more).collect()
    }

    /// Each warning's lint and message.
    pub fn warnings(&self) -> Vec<(&'static str, String)> {
        self.warnings.iter().map(|(lint, fault)| (*lint, self.message(fault))).collect()
    }

    fn message(&self, Fault { path, line, problem }: &Fault) -> String {
        let path = path.as_ref().unwrap_or(&self.path);
        match line {
            Some(line) => format!("{path}:{line}: {problem}"),
            None => format!("{path}: {problem}"),
        }
    }
}
