//! `<raise>`, `<send>` and `<cancel>`.

use std::collections::BTreeSet;
use std::time::Duration;

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote};

use super::bindings::{Need, Sort};
use super::document::{Element, clip};
use super::importer::Importer;
use super::report::{IDLE_ELEMENT, UNHEARD_SEND};
use super::sent::{Cancellable, event_name, fixed, needs_engine};
use super::{stub, text};
use crate::syntax::duration;

pub fn raise<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> Option<TokenStream> {
    importer.report.childless(element);
    check_attributes(importer, element, &["event"])?;
    let (_, event) = read_event(importer, element)?;
    Some(quote!(raise!(#event);))
}

pub fn send<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> Option<TokenStream> {
    if let Some(problem) = needs_engine(element) {
        return Some(importer.instead(element, problem, None));
    }
    check_attributes(
        importer,
        element,
        &["event", "target", "type", "delay", "delayexpr", "id", "namelist"],
    )?;
    for child in element.children().filter(|child| !["param", "content"].contains(&child.name())) {
        importer.report.misplaced(child, element, &["param", "content"]);
    }
    let (event, delay) = (read_event(importer, element), read_delay(importer, element));
    if let Some(name) = event_name(element).filter(|_| fixed(element, "target").is_none()) {
        require_hearer(importer, element, name);
    }
    let ((name, event), delay) = (event?, delay?);
    Some(match (fixed(element, "target"), delay) {
        (Some("#_internal"), _) => quote!(raise!(#event);),
        (Some(_), _) => quote!(emit!(#event);),
        (None, None) if importer.bindings.outputs.contains_key(name) => quote!(emit!(#event);),
        (None, delay) => {
            let delay = delay.unwrap_or_else(|| literal(Duration::ZERO, importer.span).into_token_stream());
            quote!(send!(#event, #delay);)
        }
    })
}

fn require_hearer<'a>(importer: &mut Importer<'_, 'a>, send: Element<'a>, name: &str) {
    let is_output = importer.bindings.outputs.contains_key(name);
    if is_output && importer.events.delayed.contains(name) && importer.events.is_heard(name) {
        let problem = format!(
            "delays the output `{name}`, which a transition would take first: give the two different names"
        );
        importer.report.error(send, problem);
    } else if !is_output && !importer.events.is_heard(name) {
        let problem = format!("sends `{name}`, which no transition takes, and the game does not hear");
        importer
            .needs
            .add(Need { lint: Some(UNHEARD_SEND), ..Need::of_line(send, problem, stub::output(name)) });
    }
}

/// Translates a run of adjacent `<cancel>`s. A machine cancels by event, not by id, so the run must name every `<send>`
/// of each event that it cancels. The first element gives the code for the whole run.
pub fn cancel<'a>(importer: &mut Importer<'_, 'a>, first: Element<'a>) -> TokenStream {
    let (mut cancelled, mut code) = (BTreeSet::new(), TokenStream::new());
    if first.continues_a_run() {
        return code;
    }
    let Cancellable { events_of, ids_of, bound } = &importer.events.cancellable;
    let named: BTreeSet<_> = first.run().filter_map(|element| fixed(element, "sendid")).collect();
    let is_named = |id: &Option<&str>| id.is_some_and(|id| named.contains(id));
    for element in first.run() {
        let id = fixed(element, "sendid");
        let is_computed = id.map_or(element.attribute("sendidexpr").is_some(), |id| bound.contains(id));
        if is_computed {
            code.extend(importer.instead(
                element,
                "needs a script engine to find its `<send>`".to_owned(),
                None,
            ));
            continue;
        }
        let Some(id) = send_id(importer, element) else { continue };
        if let Some(event) = events_of[id].iter().find(|&event| !ids_of[event].iter().all(is_named)) {
            let problem = format!(
                "cannot tell `{id}` from another `<send>` of `{event}`. Cancel both, one after the other, or give this \
                 one an event of its own, such as `{event}.{id}`, or bind it"
            );
            code.extend(importer.instead(element, problem, None));
            continue;
        }
        for &event in events_of[id].iter().filter(|&&event| cancelled.insert(event)) {
            code.extend(importer.events.variant(event).map(|variant| quote!(cancel!(#variant);)));
        }
    }
    code
}

/// The `sendid` of a `<cancel>`. Reports it and returns `None` if it is missing or matches no `<send>`.
fn send_id<'e>(importer: &mut Importer, element: Element<'e>) -> Option<&'e str> {
    importer.report.childless(element);
    check_attributes(importer, element, &["sendid"])?;
    let Some(id) = fixed(element, "sendid") else {
        importer.report.error(element, "needs a `sendid`");
        return None;
    };
    if !importer.events.cancellable.events_of.contains_key(id) {
        let problem =
            format!("does nothing, since `{}` is the id of no `<send>`: give one that id", clip(id));
        importer.report.warn(IDLE_ELEMENT, element, problem);
        return None;
    }
    Some(id)
}

/// Checks the attributes of `element`. Each may also be a string literal in its `expr` form, such as `eventexpr`.
fn check_attributes(importer: &mut Importer, element: Element, attributes: &[&str]) -> Option<()> {
    let is_literal = |name: &&&str| element.attribute(name).is_none() && fixed(element, name).is_some();
    let twins: Vec<_> = attributes.iter().filter(is_literal).map(|name| format!("{name}expr")).collect();
    let known: Vec<_> = attributes.iter().copied().chain(twins.iter().map(String::as_str)).collect();
    importer.report.attributes(element, &known).then_some(())
}

/// Returns the event's name in the file, and an expression for the event with its payload.
fn read_event<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> Option<(&'a str, TokenStream)> {
    let Some(name) = event_name(element) else {
        importer.report.error(element, "needs an `event`: one name, without `*`");
        return None;
    };
    Some((name, with_payload(importer, name, element)?))
}

/// An expression for the event `name`, with the payload that the element `holder` gives it.
pub fn with_payload<'a>(
    importer: &mut Importer<'_, 'a>,
    name: &str,
    holder: Element<'a>,
) -> Option<TokenStream> {
    let (text, variant) = (text::of_payload(holder), importer.events.variant(name)?);
    if text.is_empty() {
        return Some(importer.events.plain_value(variant));
    }
    let has_type = importer.events.has_payload(variant);
    if !has_type {
        let problem = format!("gives `{name}` data, which needs a type");
        importer.needs.add(Need::of_line(holder, problem, stub::payload(name)));
    }
    let value = importer.require(Sort::Value, &text, " = Default::default();", holder)?;
    has_type.then(|| quote!(#variant(#value)))
}

/// The delay of a `<send>`: `Some(None)` if it has none, and `None` after an error.
fn read_delay<'a>(importer: &mut Importer<'_, 'a>, element: Element<'a>) -> Option<Option<TokenStream>> {
    let written = match (fixed(element, "delay"), element.attribute("delayexpr")) {
        (Some(written), _) => written,
        (None, Some(script)) => return importer.require(Sort::Value, script, " = 1s;", element).map(Some),
        (None, None) => return Some(None),
    };
    if let Some(delay) = time(written, importer.bindings.delay_unit) {
        return Some((!delay.is_zero()).then(|| literal(delay, importer.span).into_token_stream()));
    }
    match time(written, Some(Duration::from_secs(1))) {
        Some(seconds) => {
            let stub = stub::delay_unit(if seconds.as_secs() < 100 { "s" } else { "ms" });
            let problem = format!("waits for `{}`, which has no unit", clip(written));
            importer.needs.add(Need::of_line(element, problem, stub));
        }
        None => {
            let problem =
                format!("cannot wait for `{}`: write a time such as `250ms` or `1.5s`", clip(written));
            importer.report.error(element, problem);
        }
    }
    None
}

/// `time` as a chart would write it, such as `1.5s`.
fn literal(time: Duration, span: Span) -> Literal {
    let seconds = format!("{}.{:09}", time.as_secs(), time.subsec_nanos());
    let text = format!("{}s", seconds.trim_end_matches('0').trim_end_matches('.'));
    let mut literal: Literal = text.parse().expect("digits and a suffix are a literal");
    literal.set_span(span);
    literal
}

/// Parses a time such as `250ms`, `.5s` or `2m`. A number without a unit is in `bare_unit`.
pub fn time(text: &str, bare_unit: Option<Duration>) -> Option<Duration> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.to_ascii_lowercase().as_str() {
        "" => bare_unit.or((number == "0").then_some(Duration::from_secs(1)))?,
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
