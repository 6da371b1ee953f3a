//! `<raise>`, `<send>` and `<cancel>`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Importer;
use super::condition::string_literal;
use super::document::{Element, MAX_NAME, clip};
use crate::syntax::duration;

const PROCESSOR: &str = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

/// The events that a chart sends to itself, and the ids that it sends them under.
#[derive(Default)]
pub struct Cancellable<'a> {
    events_of: BTreeMap<&'a str, BTreeSet<&'a str>>,
    ids_of: BTreeMap<&'a str, BTreeSet<Option<&'a str>>>,
}

impl<'a> Cancellable<'a> {
    pub fn note(&mut self, element: Element<'a>) {
        if element.name() != "send" {
            return;
        }
        let id = element.attribute("id").filter(|id| id.len() <= MAX_NAME);
        let event = event_name(element).filter(|_| fixed(element, "target").is_none());
        if let Some(id) = id {
            self.events_of.entry(id).or_default().extend(event);
        }
        if let Some(event) = event {
            self.ids_of.entry(event).or_default().insert(id);
        }
    }
}

/// The attribute `name`, or its `expr` twin if that is only a string literal.
fn fixed<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    let literal = || string_literal(element.attribute(&format!("{name}expr"))?);
    element.attribute(name).or_else(|| literal().filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value))
}

/// The one event that `element` makes.
pub fn event_name<'a>(element: Element<'a>) -> Option<&'a str> {
    let is_part = |letter: char| !letter.is_whitespace() && letter != '*';
    fixed(element, "event").filter(|name| !name.is_empty() && name.chars().all(is_part))
}

impl Importer<'_> {
    pub(super) fn raise(&mut self, element: Element) -> Option<TokenStream> {
        self.require_fixed(element, &["event"])?;
        let event = self.event(element)?;
        Some(quote!(raise!(#event);))
    }

    pub(super) fn send(&mut self, element: Element) -> Option<TokenStream> {
        self.require_fixed(element, &["event", "target", "type", "delay", "id"])?;
        if fixed(element, "type").is_some_and(|kind| kind != PROCESSOR && kind != "scxml") {
            self.report.error(element, "can only use SCXML's own event processor: remove its `type`");
        }
        let (event, delay) = (self.event(element), self.delay(element));
        let (event, delay) = (event?, delay?);
        let problem = match fixed(element, "target") {
            None => {
                let delay = duration::expression(delay, self.span);
                return Some(quote!(send!(#event, #delay);));
            }
            Some("#_internal") if delay.is_zero() => return Some(quote!(raise!(#event);)),
            Some("#_parent") if delay.is_zero() => return Some(quote!(emit!(#event);)),
            Some("#_internal" | "#_parent") => "can have a `delay` or a `target`, but not both".to_owned(),
            Some(other) => {
                format!("cannot reach `{}`: use `#_parent`, `#_internal` or no `target`", clip(other))
            }
        };
        self.report.error(element, problem);
        None
    }

    /// A machine cancels by event, so a run of `<cancel>`s must name every `<send>` of its events.
    /// The first of the run stands for all.
    pub(super) fn cancel(&mut self, first: Element) -> Option<TokenStream> {
        if first.continues_a_run() {
            return None;
        }
        let Cancellable { events_of, ids_of } = &self.events.cancellable;
        let named: BTreeSet<_> = first.run().filter_map(|element| fixed(element, "sendid")).collect();
        let is_named = |id: &Option<&str>| id.is_some_and(|id| named.contains(id));
        let (mut cancelled, mut code) = (BTreeSet::new(), TokenStream::new());
        for element in first.run() {
            let Some(id) = self.send_id(element) else { continue };
            for &event in events_of[id].iter().filter(|&&event| cancelled.insert(event)) {
                if !ids_of[event].iter().all(is_named) {
                    let problem = format!(
                        "cannot tell `{id}` from another `<send>` of `{event}`: cancel both, one after the other, or give this one an event of its own, such as `{event}.{id}`"
                    );
                    self.report.error(element, problem);
                    break;
                }
                code.extend(self.events.variant(event).map(|variant| quote!(cancel!(#variant);)));
            }
        }
        Some(code)
    }

    /// The `<send>` that a `<cancel>` names.
    fn send_id<'e>(&mut self, element: Element<'e>) -> Option<&'e str> {
        self.require_fixed(element, &["sendid"])?;
        let Some(id) = fixed(element, "sendid") else {
            self.report.error(element, "needs a `sendid`");
            return None;
        };
        let known = &self.events.cancellable.events_of;
        if !known.contains_key(id) {
            let problem = format!("names `{}`, which is the id of no `<send>`", clip(id));
            self.report.unknown(element, problem, id, known.keys().copied());
            return None;
        }
        Some(id)
    }

    /// Refuses what only a script engine could work out.
    fn require_fixed(&mut self, element: Element, attributes: &[&str]) -> Option<()> {
        self.report.childless(element);
        let is_literal = |name: &&&str| element.attribute(name).is_none() && fixed(element, name).is_some();
        let twins: Vec<_> = attributes.iter().filter(is_literal).map(|name| format!("{name}expr")).collect();
        let known: Vec<_> = attributes.iter().copied().chain(twins.iter().map(String::as_str)).collect();
        (self.report.attributes(element, &known) && element.children().next().is_none()).then_some(())
    }

    fn event(&mut self, element: Element) -> Option<Ident> {
        let variant = event_name(element).and_then(|name| self.events.variant(name));
        if variant.is_none() {
            self.report.error(element, "needs an `event`: one name, without `*`");
        }
        variant.cloned()
    }

    fn delay(&mut self, element: Element) -> Option<Duration> {
        let written = fixed(element, "delay").unwrap_or("0s");
        let delay = time(written);
        if delay.is_none() {
            let problem =
                format!("cannot wait for `{}`: write a time such as `250ms` or `1.5s`", clip(written));
            self.report.error(element, problem);
        }
        delay
    }
}

/// `250ms`, `.5s` or `2m`.
fn time(text: &str) -> Option<Duration> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let unit = match unit.to_ascii_lowercase().as_str() {
        "ms" => Duration::from_millis(1),
        "s" => Duration::from_secs(1),
        "m" | "min" => Duration::from_mins(1),
        "h" => Duration::from_hours(1),
        "d" => Duration::from_hours(24),
        _ => return None,
    };
    let (whole, fraction) = number.trim_end().split_once('.').unwrap_or((number.trim_end(), ""));
    let digits = [whole, fraction].concat();
    if !(1..=40).contains(&digits.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    duration::exact(&format!("0{whole}.{fraction}"), unit.as_nanos()).ok()
}
