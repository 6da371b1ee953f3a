//! The XML as SCXML sees it, without other namespaces, and messages that point into it.

use std::fmt::Display;

use roxmltree::{Document, Error, Node, ParsingOptions};
use walkon_model::suggest::{did_you_mean, nearest};

const NAMESPACE: &str = "http://www.w3.org/2005/07/scxml";
/// Finding a line takes a pass over the file, and nobody reads more messages than this.
const MAX_MESSAGES: usize = 50;
/// The longest id or event name, which bounds the work of every suggestion.
pub const MAX_NAME: usize = 256;

pub fn parse(text: &str) -> Result<Document<'_>, Fault> {
    // The guard lets through only a `<!DOCTYPE>` that declares nothing.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let line = match error {
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.lines().count(),
            _ => error.pos().row as usize,
        };
        Fault { line: Some(line), problem: format!("this is not well-formed XML: {error}") }
    })
}

#[derive(Clone, Copy)]
pub struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>) -> Result<Self, Fault> {
        let root = Self(document.root_element());
        match root.0.tag_name().namespace() {
            _ if root.name() != "scxml" => Err(root.fault("cannot be the outermost element: use `<scxml>`")),
            _ if root.is_scxml() => Ok(root),
            _ => Err(root.fault(format!("is in the wrong namespace: use `{NAMESPACE}`"))),
        }
    }

    fn is_scxml(self) -> bool {
        self.0.is_element() && matches!(self.0.tag_name().namespace(), None | Some(NAMESPACE | ""))
    }

    pub fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    /// A blank value counts as none, since editors save the fields that were left empty.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let found = self.0.attributes().find(|found| found.namespace().is_none() && found.name() == name);
        found.map(|found| found.value().trim()).filter(|value| !value.is_empty())
    }

    /// The parts of an attribute that is a list.
    pub fn words(self, name: &str) -> impl Iterator<Item = &'a str> {
        self.attribute(name).unwrap_or_default().split_whitespace()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.0.children().map(Self).filter(|child| child.is_scxml())
    }

    /// Whether the element before this one has the same name.
    pub fn continues_a_run(self) -> bool {
        let mut before = self.0.prev_siblings().skip(1).map(Self).filter(|other| other.is_scxml());
        before.next().is_some_and(|other| other.name() == self.name())
    }

    /// This element, and those of the same name that directly follow it.
    pub fn run(self) -> impl Iterator<Item = Self> {
        let onwards = self.0.next_siblings().map(Self).filter(|other| other.is_scxml());
        onwards.take_while(move |other| other.name() == self.name())
    }

    /// This element and all inside it, in document order.
    pub fn subtree(self) -> Vec<Self> {
        [self].into_iter().chain(self.children().flat_map(Self::subtree)).collect()
    }

    pub fn text(self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn line(self) -> usize {
        self.0.document().text_pos_at(self.0.range().start).row as usize
    }

    /// `problem` goes on from the element's name, as in "`<send>` needs an `event`".
    pub fn fault(self, problem: impl Display) -> Fault {
        Fault { line: Some(self.line()), problem: format!("`<{}>` {problem}", self.name()) }
    }
}

pub struct Fault {
    line: Option<usize>,
    problem: String,
}

impl Fault {
    pub fn of_file(problem: impl Into<String>) -> Self {
        Self { line: None, problem: problem.into() }
    }

    /// A fault at the place that `before` leads up to.
    pub fn after(before: &[u8], problem: &str) -> Self {
        Self { line: Some(before.split(|&byte| byte == b'\n').count()), problem: problem.to_owned() }
    }
}

/// The faults of one file.
pub struct Report {
    path: String,
    faults: Vec<Fault>,
}

impl Report {
    pub fn new(path: String) -> Self {
        Self { path, faults: Vec::new() }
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

    /// Reports `problem`, and suggests what `typed` was meant to be.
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
        let instead = match element.name() {
            "data" => "declare the data with `let` in the chart's body",
            "assign" | "foreach" => {
                "write `<script>name</script>`, and bind `action name { .. }` in the chart's body"
            }
            "invoke" | "finalize" => "run the other machine as a component, and `<send>` to `#_parent`",
            "donedata" | "param" | "content" => {
                "events carry no data, so keep it in the chart's data or context"
            }
            name => {
                let problem = format!("cannot stand in `<{}>`", parent.name());
                return self.unknown(element, problem, name, allowed.iter().copied());
            }
        };
        self.error(element, format!("needs a script engine: {instead}"));
    }

    /// Refuses every child of `element`.
    pub fn childless(&mut self, element: Element) {
        element.children().for_each(|child| self.misplaced(child, element, &[]));
    }

    /// Refuses the attributes that are scripts or slips for one of `known`, and says whether there
    /// were none. Any other is taken for an editor's.
    pub fn attributes(&mut self, element: Element, known: &[&str]) -> bool {
        let mut is_sound = true;
        for attribute in element.0.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let name = attribute.name();
            if known.contains(&name) || attribute.value().trim().is_empty() {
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

    /// In the order of the file.
    pub fn into_messages(mut self) -> Vec<String> {
        let more =
            self.is_full().then(|| format!("{}: only the first {MAX_MESSAGES} errors are shown", self.path));
        self.faults.sort_by_key(|fault| fault.line);
        let messages = self.faults.iter().map(|Fault { line, problem }| match line {
            Some(line) => format!("{}:{line}: {problem}", self.path),
            None => format!("{}: {problem}", self.path),
        });
        messages.chain(more).collect()
    }
}

/// As much of `text` as a message should quote.
pub fn clip(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_NAME)]
}
