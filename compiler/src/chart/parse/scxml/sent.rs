//! Works out which events the `<raise>`s and `<send>`s of a file produce, and with which send ids.

use std::collections::{BTreeMap, BTreeSet};

use super::document::{Element, MAX_NAME, clip};

const PROCESSOR: &str = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

/// The events that a chart sends to itself, and the ids that it sends them under.
#[derive(Default)]
pub struct Cancellable<'a> {
    pub events_of: BTreeMap<&'a str, BTreeSet<&'a str>>,
    pub ids_of: BTreeMap<&'a str, BTreeSet<Option<&'a str>>>,
    /// The ids of the `<send>`s that are bound as actions.
    pub bound: BTreeSet<&'a str>,
}

impl<'a> Cancellable<'a> {
    pub fn note(&mut self, element: Element<'a>) {
        if element.name() != "send" {
            return;
        }
        let id = element.attribute("id").filter(|id| id.len() <= MAX_NAME);
        if needs_engine(element).is_some() {
            return self.bound.extend(id);
        }
        let event = event_name(element).filter(|_| fixed(element, "target").is_none());
        if let Some(id) = id {
            self.events_of.entry(id).or_default().extend(event);
        }
        if let Some(event) = event {
            self.ids_of.entry(event).or_default().insert(id);
        }
    }
}

/// The reason why a `<send>` cannot be translated and needs a binding, or `None` if it can be translated.
pub fn needs_engine(send: Element) -> Option<String> {
    let is_computed =
        |name: &&str| fixed(send, name).is_none() && send.attribute(&format!("{name}expr")).is_some();
    let is_delayed = fixed(send, "delay")
        .or(send.attribute("delayexpr"))
        .is_some_and(|delay| delay.contains(|letter: char| !"0. smhd".contains(letter)));
    if let Some(name) = ["event", "target", "type"].into_iter().find(is_computed) {
        return Some(format!("has `{name}expr`, which needs a script engine"));
    }
    match (fixed(send, "type"), fixed(send, "target")) {
        _ if send.attribute("idlocation").is_some() => {
            Some("has `idlocation`, which needs a script engine".to_owned())
        }
        (Some(kind), _) if kind != PROCESSOR && kind != "scxml" => {
            Some("is for another event processor".to_owned())
        }
        (_, Some("#_internal" | "#_parent")) => {
            is_delayed.then(|| "has both a delay and a `target`".to_owned())
        }
        (_, Some(other)) => Some(format!("can reach `#_parent` and `#_internal`, but not `{}`", clip(other))),
        (_, None) => None,
    }
}

/// The value of the attribute `name`, or of its `expr` form, such as `eventexpr`, if that is just a string literal.
pub fn fixed<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    let literal = || string_literal(element.attribute(&format!("{name}expr"))?);
    element.attribute(name).or_else(|| literal().filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value))
}

/// The event that a `<raise>` or `<send>` names, if it is a single fixed name without `*`.
pub fn event_name<'a>(element: Element<'a>) -> Option<&'a str> {
    let is_part = |letter: char| !letter.is_whitespace() && letter != '*';
    fixed(element, "event").filter(|name| !name.is_empty() && name.chars().all(is_part))
}

/// Parses a leading string literal that has no escapes. Returns its value and the rest of `text`.
pub fn string_literal(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|first| ['\'', '"'].contains(first))?;
    text[1..].split_once(quote).filter(|(value, _)| !value.contains('\\'))
}
