//! The enum of a file's events. Descriptors are matched against it here, so that a machine never
//! compares names.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use proc_macro2::{Ident, Span};
use quote::{format_ident, quote};

use super::document::{Element, Fault, MAX_NAME};
use super::identifiers;
use super::outline::{NodeId, Outline, ROOT};
use super::sent::{self, Cancellable};
use crate::chart::parse::events::events as declare;
use crate::chart::parse::parser::Parser;
use crate::chart::tree::{Alternative, Pattern, Variant};
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::plain;

const MAX_EVENTS: usize = 2_000;

pub struct Events<'a> {
    variants: BTreeMap<String, Ident>,
    /// For every name that only `*` matches.
    catch_all: Ident,
    pub cancellable: Cancellable<'a>,
}

impl<'a> Events<'a> {
    /// For a file that could not be read.
    pub fn none(span: Span) -> Self {
        let catch_all = Ident::new("Other", span);
        Self { variants: BTreeMap::new(), catch_all, cancellable: Cancellable::default() }
    }

    pub fn new(outline: &Outline<'a>, span: Span) -> Result<Self, Fault> {
        let mut events = Self::none(span);
        let (mut names, mut descriptors) = (BTreeSet::new(), BTreeSet::new());
        for element in outline[ROOT].element.subtree() {
            let mentioned: Vec<_> = match element.name() {
                "transition" => {
                    descriptors.extend(prefixes(element));
                    prefixes(element).filter(|prefix| !prefix.is_empty()).collect()
                }
                "raise" | "send" => sent::event_name(element).into_iter().collect(),
                _ => continue,
            };
            if mentioned.iter().any(|name| name.len() > MAX_NAME) {
                return Err(element.fault(format!("has an event of more than {MAX_NAME} bytes: shorten it")));
            }
            names.extend(mentioned.into_iter().map(str::to_owned));
            events.cancellable.note(element);
        }
        let done =
            outline.ids().skip(1).filter(|&id| outline.can_be_done(id)).map(|id| done_name(outline, id));
        let is_heard =
            |name: &String| shortenings(name).chain([""]).any(|prefix| descriptors.contains(prefix));
        names.extend(done.filter(is_heard));
        if names.len() > MAX_EVENTS {
            return Err(Fault::of_file(format!("a chart's file can have at most {MAX_EVENTS} events")));
        }

        // The file's own `other` keeps its name, and the catch-all gives way.
        let written: Vec<_> = names.iter().map(String::as_str).chain(["other"]).collect();
        let mut variants = identifiers::assign(&written, "Event", span);
        events.catch_all = variants.pop().unwrap_or(events.catch_all);
        events.variants = names.into_iter().zip(variants).collect();
        Ok(events)
    }

    pub fn variant(&self, name: &str) -> Option<&Ident> {
        self.variants.get(name)
    }

    /// The event that says `state` is done, unless nothing in the file could notice it.
    pub fn done(&self, outline: &Outline, state: NodeId) -> Option<&Ident> {
        self.variant(&done_name(outline, state)).filter(|_| state != ROOT && outline.can_be_done(state))
    }

    /// The events that `transition` matches, or `None` if it is eventless.
    pub fn pattern(&self, transition: Element) -> Option<Pattern> {
        let prefixes: BTreeSet<_> = prefixes(transition).collect();
        let alternative = |variant| Alternative { aliases: Vec::new(), variant };
        let alternatives = if prefixes.first()?.is_empty() {
            vec![alternative(None)]
        } else {
            // `/` follows `.`, so the range holds just the names that go on from `prefix.`.
            let below = |prefix| self.variants.range(format!("{prefix}.")..format!("{prefix}/"));
            let matched = |&prefix: &&str| {
                self.variants.get_key_value(prefix).into_iter().chain(below(prefix.to_owned()))
            };
            let matched: BTreeMap<_, _> = prefixes.iter().flat_map(matched).collect();
            let variant = |name: &Ident| Variant { name: name.clone(), payload: None, is_refutable: false };
            matched.into_values().map(|name| alternative(Some(variant(name)))).collect()
        };
        Some(Pattern { alternatives, bindings: Vec::new() })
    }
}

/// The descriptors of a transition, where `a`, `a.` and `a.*` are all `a`, and `*` is empty.
fn prefixes<'a>(transition: Element<'a>) -> impl Iterator<Item = &'a str> {
    transition.words("event").map(|descriptor| match descriptor {
        "*" => "",
        _ => descriptor.strip_suffix(".*").unwrap_or(descriptor).trim_end_matches('.'),
    })
}

/// `a.b.c`, `a.b` and `a`.
fn shortenings(name: &str) -> impl Iterator<Item = &str> {
    successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
}

fn done_name(outline: &Outline, state: NodeId) -> String {
    format!("done.state.{}", outline[state].label)
}

/// Declares `DoorEvent`, as an `events` line would, and gives it its names.
pub fn declare_events(parser: &mut Parser, events: &Events) {
    let (catch_all, span) = (&events.catch_all, events.catch_all.span());
    let ty = format_ident!("{}Event", plain(&parser.header.name), span = span);
    let names: Vec<_> = events.variants.keys().collect();
    let variants: Vec<_> = events.variants.values().collect();
    let docs = names.iter().map(|name| format!("The event `{}`.", name.replace('`', "'")));
    // Events that are yet to be delivered are part of a save.
    let serde = parser.header.attributes.derive(|name| ["Serialize", "Deserialize"].contains(&name));
    let declaration = quote! {
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #[derive(::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
        #serde
        #ty {
            #(#[doc = #docs] #variants,)*
            /// Any event that the file does not name.
            #catch_all
        }
    };
    let mut input = Cursor::new(declaration, span);
    let attributes = Attributes::parse(&mut input, &mut parser.expansion.conditions);
    let outcome = attributes.and_then(|attributes| declare(parser, attributes, &mut input));
    parser.expansion.diagnostics.ok(outcome);

    parser.header.companions.extend(quote! {
        impl #ty {
            /// The event called `name`. A name that the file lacks gives the event that the
            /// same transitions match: its longest dotted prefix, or else the catch-all.
            #[must_use]
            pub fn from_name(name: &::core::primitive::str) -> Self {
                let mut __prefix = name;
                loop {
                    match (__prefix, __prefix.rsplit_once('.')) {
                        #((#names, _) => return Self::#variants,)*
                        (_, ::core::option::Option::Some((__shorter, _))) => __prefix = __shorter,
                        (_, ::core::option::Option::None) => return Self::#catch_all,
                    }
                }
            }

            /// The event's name, as it is written in the file. The catch-all's is `*`.
            #[must_use]
            pub const fn name(self) -> &'static ::core::primitive::str {
                match self {
                    #(Self::#variants => #names,)*
                    Self::#catch_all => "*",
                }
            }
        }
    });
}
