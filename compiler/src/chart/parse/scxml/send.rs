//! `<raise>`, `<send>` and `<cancel>`.

use std::collections::BTreeSet;
use std::time::Duration;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::document::{Element, clip};
use super::importer::Importer;
use super::sent::{Cancellable, event_name, fixed};
use crate::syntax::duration;

const PROCESSOR: &str = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

pub fn raise(importer: &mut Importer, element: Element) -> Option<TokenStream> {
    require_fixed(importer, element, &["event"])?;
    let event = read_event(importer, element)?;
    Some(quote!(raise!(#event);))
}

pub fn send(importer: &mut Importer, element: Element) -> Option<TokenStream> {
    require_fixed(importer, element, &["event", "target", "type", "delay", "id"])?;
    if fixed(element, "type").is_some_and(|kind| kind != PROCESSOR && kind != "scxml") {
        importer.report.error(element, "can only use SCXML's own event processor: remove its `type`");
    }
    let (event, delay) = (read_event(importer, element), read_delay(importer, element));
    let (event, delay) = (event?, delay?);
    let problem = match fixed(element, "target") {
        None => {
            let delay = literal(delay, importer.span);
            return Some(quote!(send!(#event, #delay);));
        }
        Some("#_internal") if delay.is_zero() => return Some(quote!(raise!(#event);)),
        Some("#_parent") if delay.is_zero() => return Some(quote!(emit!(#event);)),
        Some("#_internal" | "#_parent") => "can have a `delay` or a `target`, but not both".to_owned(),
        Some(other) => {
            format!("cannot reach `{}`: use `#_parent`, `#_internal` or no `target`", clip(other))
        }
    };
    importer.report.error(element, problem);
    None
}

/// A machine cancels by event, so a run of `<cancel>`s must name every `<send>` of its events.
/// The first of the run stands for all.
pub fn cancel(importer: &mut Importer, first: Element) -> Option<TokenStream> {
    if first.continues_a_run() {
        return None;
    }
    let Cancellable { events_of, ids_of } = &importer.events.cancellable;
    let named: BTreeSet<_> = first.run().filter_map(|element| fixed(element, "sendid")).collect();
    let is_named = |id: &Option<&str>| id.is_some_and(|id| named.contains(id));
    let (mut cancelled, mut code) = (BTreeSet::new(), TokenStream::new());
    for element in first.run() {
        let Some(id) = send_id(importer, element) else { continue };
        for &event in events_of[id].iter().filter(|&&event| cancelled.insert(event)) {
            if !ids_of[event].iter().all(is_named) {
                let problem = format!(
                    "cannot tell `{id}` from another `<send>` of `{event}`: cancel both, one after the other, or give this one an event of its own, such as `{event}.{id}`"
                );
                importer.report.error(element, problem);
                break;
            }
            code.extend(importer.events.variant(event).map(|variant| quote!(cancel!(#variant);)));
        }
    }
    Some(code)
}

/// The `<send>` that a `<cancel>` names.
fn send_id<'e>(importer: &mut Importer, element: Element<'e>) -> Option<&'e str> {
    require_fixed(importer, element, &["sendid"])?;
    let Some(id) = fixed(element, "sendid") else {
        importer.report.error(element, "needs a `sendid`");
        return None;
    };
    let known = &importer.events.cancellable.events_of;
    if !known.contains_key(id) {
        let problem = format!("names `{}`, which is the id of no `<send>`", clip(id));
        importer.report.unknown(element, problem, id, known.keys().copied());
        return None;
    }
    Some(id)
}

/// Refuses what only a script engine could work out.
fn require_fixed(importer: &mut Importer, element: Element, attributes: &[&str]) -> Option<()> {
    importer.report.childless(element);
    let is_literal = |name: &&&str| element.attribute(name).is_none() && fixed(element, name).is_some();
    let twins: Vec<_> = attributes.iter().filter(is_literal).map(|name| format!("{name}expr")).collect();
    let known: Vec<_> = attributes.iter().copied().chain(twins.iter().map(String::as_str)).collect();
    (importer.report.attributes(element, &known) && element.children().next().is_none()).then_some(())
}

fn read_event(importer: &mut Importer, element: Element) -> Option<Ident> {
    let variant = event_name(element).and_then(|name| importer.events.variant(name));
    if variant.is_none() {
        importer.report.error(element, "needs an `event`: one name, without `*`");
    }
    variant.cloned()
}

fn read_delay(importer: &mut Importer, element: Element) -> Option<Duration> {
    let written = fixed(element, "delay").unwrap_or("0s");
    let delay = time(written);
    if delay.is_none() {
        let problem = format!("cannot wait for `{}`: write a time such as `250ms` or `1.5s`", clip(written));
        importer.report.error(element, problem);
    }
    delay
}

/// `time` as a chart would write it, such as `1.5s`.
fn literal(time: Duration, span: Span) -> Literal {
    let seconds = format!("{}.{:09}", time.as_secs(), time.subsec_nanos());
    let text = format!("{}s", seconds.trim_end_matches('0').trim_end_matches('.'));
    let mut literal: Literal = text.parse().expect("digits and a suffix are a literal");
    literal.set_span(span);
    literal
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
