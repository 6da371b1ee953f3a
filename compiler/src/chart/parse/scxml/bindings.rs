//! The bindings in a chart's body, which give Rust for the names and scripts in its SCXML file, and a list of those
//! that are missing.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proc_macro2::{Span, TokenStream};
use walkon_model::suggest::nearest;

use super::document::Element;
use super::report::Report;
use super::stub::{self, Stub};
use crate::chart::tree::{Base, Code, Pattern};
use crate::syntax::diagnostics::Diagnostics;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Guard,
    Action,
    /// A payload or a delay.
    Value,
    Invoke,
}

impl Sort {
    pub fn word(self) -> &'static str {
        match self {
            Self::Guard => "guard",
            Self::Action => "action",
            Self::Value => "value",
            Self::Invoke => "invoke",
        }
    }
}

#[derive(Clone)]
pub struct Binding {
    pub span: Span,
    /// A statement for an action. For a guard or a value, an expression that needs no parentheses.
    pub code: TokenStream,
    /// The pattern after `on`, through which the code reads the event.
    pub pattern: Option<Pattern>,
    pub invoked: Invoked,
    pub is_used: bool,
}

/// The Rust that replaces an `<invoke>`: entry and exit blocks, or a sub-chart.
#[derive(Clone, Default)]
pub struct Invoked {
    pub entry: Vec<Code>,
    pub exit: Vec<Code>,
    pub sub_chart: Option<(Base, Option<Vec<TokenStream>>)>,
}

/// An `event` line.
pub struct Declared {
    pub span: Span,
    pub payload: Option<TokenStream>,
}

#[derive(Default)]
pub struct Bindings {
    pub bound: BTreeMap<(Sort, String), Binding>,
    /// The `event` lines, keyed by the event's name in the SCXML file.
    pub events: BTreeMap<String, Declared>,
    pub outputs: BTreeMap<String, Span>,
    pub delay_unit: Option<Duration>,
    /// The names of the `let`s.
    pub data: BTreeSet<String>,
}

impl Bindings {
    pub fn get(&mut self, sort: Sort, text: &str) -> Option<Binding> {
        let binding = self.bound.get_mut(&(sort, normalised(text)))?;
        binding.is_used = true;
        Some(binding.clone())
    }

    /// Finds an unused binding whose name may be a typo for `wanted`. Marks it as used, so that one typo gives one
    /// message.
    fn take_near(&mut self, sort: Sort, wanted: &str) -> Option<String> {
        let unused = self.bound.iter().filter(|((other, _), binding)| *other == sort && !binding.is_used);
        let names: Vec<_> =
            unused.map(|((_, name), _)| &**name).filter(|name| may_be_slip(wanted, name)).collect();
        let meant = nearest(wanted, &names)?.to_owned();
        self.get(sort, &meant).map(|_| meant)
    }

    pub fn refuse_unused(
        &self,
        path: &str,
        may_be_used: impl Fn(&str) -> bool,
        diagnostics: &mut Diagnostics,
    ) {
        for ((sort, name), binding) in &self.bound {
            if !binding.is_used && !may_be_used(name) {
                diagnostics.error(
                    binding.span,
                    format!("{path} uses no {} called `{name}`: remove this", sort.word()),
                );
            }
        }
    }
}

/// Whether two names may differ only by a typo. Scripts, and names that differ in a negation such as `un`, do not
/// count: there a small change can reverse the meaning.
fn may_be_slip(one: &str, other: &str) -> bool {
    let negations = |name: &str| {
        let name = name.to_lowercase();
        ["no", "nt", "un", "in", "im", "dis", "de", "off", "ne", "lt", "le"]
            .map(|part| name.matches(part).count())
    };
    is_name(one) && is_name(other) && negations(one) == negations(other)
}

/// The lines that are missing from the chart's body, each with the first element that needs it.
#[derive(Default)]
pub struct Needs<'a> {
    pub all: Vec<Need<'a>>,
    known: BTreeSet<String>,
}

pub struct Need<'a> {
    pub element: Element<'a>,
    /// The message, which follows the element's name and leads up to "add .. to the chart's body".
    pub problem: String,
    pub stub: Stub,
    /// The lint to warn under, if the chart compiles without this line. `None` makes it an error.
    pub lint: Option<&'static str>,
    /// The binding that is missing.
    pub binding: Option<(Sort, String)>,
}

impl<'a> Needs<'a> {
    pub fn add(&mut self, need: Need<'a>) {
        if self.known.insert(need.stub.line()) {
            self.all.push(need);
        }
    }

    pub fn report(&self, bindings: &mut Bindings, report: &mut Report) {
        for Need { element, problem, stub, lint, binding } in &self.all {
            let add = format!("add `{}` to the chart's body", stub.line());
            let near = binding
                .as_ref()
                .filter(|_| !report.is_full())
                .and_then(|(sort, text)| bindings.take_near(*sort, text));
            match (lint, near) {
                (_, Some(meant)) => {
                    report.error(*element, format!("{problem}; did you mean `{meant}`? If not, {add}"))
                }
                (Some(lint), None) => report.warn(lint, *element, format!("{problem}: {add}")),
                (None, None) => report.error(*element, format!("{problem}: {add}")),
            }
        }
    }
}

impl<'a> Need<'a> {
    /// An error for a missing line other than a binding, such as a `let`.
    pub fn of_line(element: Element<'a>, problem: String, stub: Stub) -> Self {
        Self { element, problem, stub, lint: None, binding: None }
    }

    /// An error for a missing binding of `text`. `rest` is the part of the suggested stub after the name.
    pub fn of_binding(element: Element<'a>, sort: Sort, text: &str, rest: &str) -> Self {
        let name = normalised(text);
        let problem = match is_name(&name) {
            true => format!("uses `{name}`, but no such {} is bound", sort.word()),
            false => "needs a script engine".to_owned(),
        };
        Self {
            binding: Some((sort, name)),
            ..Self::of_line(element, problem, stub::binding(sort, text, rest))
        }
    }
}

/// Collapses white space, so that a script still matches its binding after an editor has rewrapped it.
pub fn normalised(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The name, such as `has_key` or `door.isLocked`, that `text` starts with, and what follows it.
pub fn leading_name(text: &str) -> Option<(&str, &str)> {
    let is_part = |letter: char| letter.is_alphanumeric() || "_$.".contains(letter);
    let (name, rest) = text.split_at(text.find(|letter| !is_part(letter)).unwrap_or(text.len()));
    name.starts_with(|first: char| !first.is_numeric() && first != '.').then_some((name, rest))
}

/// The name in `creak` or `creak()`.
pub fn called_name(text: &str) -> Option<&str> {
    let (name, rest) = leading_name(text)?;
    ["", "()"].contains(&rest.replace(' ', "").as_str()).then_some(name)
}

fn is_name(text: &str) -> bool {
    called_name(text) == Some(text)
}
