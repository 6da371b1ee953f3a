//! Builds the enum of an SCXML file's events. Event descriptors are matched against it at compile time, so that a
//! machine never compares names.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use walkon_model::suggest::did_you_mean;

use super::bindings::Bindings;
use super::document::{Element, Fault, MAX_NAME};
use super::identifiers;
use super::outline::{NodeId, Outline, ROOT};
use super::sent::{self, Cancellable};
use crate::chart::parse::events::events as declare;
use crate::chart::parse::parser::Parser;
use crate::chart::tree::{Alternative, Pattern, Variant};
use crate::syntax::attributes::{Attributes, is_structural};
use crate::syntax::cursor::Cursor;
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::plain;

const MAX_EVENTS: usize = 2_000;

pub struct Events<'a> {
    pub ty: Ident,
    variants: BTreeMap<String, Ident>,
    /// The variant for every event name that only `*` matches.
    catch_all: Ident,
    /// The payload type of each variant that has one.
    payloads: BTreeMap<Ident, TokenStream>,
    /// The descriptors that transitions wait for, with `*` as the empty string.
    descriptors: BTreeSet<&'a str>,
    /// The events of the `<send>`s that have no target. `delayed` holds those of them that have a delay.
    sent: BTreeSet<&'a str>,
    pub delayed: BTreeSet<&'a str>,
    pub cancellable: Cancellable<'a>,
}

impl<'a> Events<'a> {
    /// An enum with only the catch-all, for a file that could not be read.
    pub fn none(chart: &Ident, span: Span) -> Self {
        let (ty, catch_all) =
            (format_ident!("{}Event", plain(chart), span = span), Ident::new("Other", span));
        let (variants, payloads, descriptors, sent, delayed, cancellable) = Default::default();
        Self { ty, variants, catch_all, payloads, descriptors, sent, delayed, cancellable }
    }

    pub fn new(outline: &Outline<'a>, bindings: &Bindings, chart: &Ident, span: Span) -> Result<Self, Fault> {
        let mut events = Self::none(chart, span);
        let mut names: BTreeSet<_> = bindings.events.keys().cloned().collect();
        for element in outline[ROOT].element.subtree() {
            let mentioned: Vec<_> = match element.name() {
                "transition" => {
                    events.descriptors.extend(prefixes(element));
                    prefixes(element).filter(|prefix| !prefix.is_empty()).collect()
                }
                "raise" | "send" => sent::event_name(element).into_iter().collect(),
                _ => continue,
            };
            if mentioned.iter().any(|name| name.len() > MAX_NAME) {
                return Err(element.fault(format!("has an event of more than {MAX_NAME} bytes: shorten it")));
            }
            if element.name() == "send" && sent::fixed(element, "target").is_none() {
                events.sent.extend(&mentioned);
                if element.attribute("delay").or(element.attribute("delayexpr")).is_some() {
                    events.delayed.extend(&mentioned);
                }
            }
            names.extend(mentioned.into_iter().map(str::to_owned));
            events.cancellable.note(element);
        }
        let done =
            outline.ids().skip(1).filter(|&id| outline.can_be_done(id)).map(|id| done_name(outline, id));
        names.extend(done.filter(|name| events.is_heard(name)));
        if names.len() > MAX_EVENTS {
            return Err(Fault::of_file(format!("a chart's file can have at most {MAX_EVENTS} events")));
        }

        // The catch-all is named last, so an event that the file calls `other` keeps the variant `Other`.
        let written: Vec<_> = names.iter().map(String::as_str).chain(["other"]).collect();
        let mut variants = identifiers::assign(&written, "Event", span);
        events.catch_all = variants.pop().unwrap_or(events.catch_all);
        events.variants = names.into_iter().zip(variants).collect();
        for (name, declared) in &bindings.events {
            events.payloads.extend(declared.payload.clone().map(|ty| (events.variants[name].clone(), ty)));
        }
        Ok(events)
    }

    /// Reports the `outputs` lines, `event` lines and `on` patterns in the body that do not fit the file's events.
    pub fn check_lines(&self, bindings: &Bindings, diagnostics: &mut Diagnostics) {
        for (name, &span) in bindings.outputs.iter().filter(|(name, _)| !self.sent.contains(name.as_str())) {
            let hint = did_you_mean(name, &Vec::from_iter(self.sent.iter().copied()));
            diagnostics.error(span, format!("the file has no `<send>` of `{name}` without a `target`{hint}"));
        }
        // An `event` line that spells a name differently from the file would add a variant that nothing sends.
        for (name, declared) in &bindings.events {
            let spelling =
                |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
            let is_new = !self.sent.contains(name.as_str()) && !self.descriptors.contains(name.as_str());
            if let Some(meant) =
                self.sent.union(&self.descriptors).find(|known| is_new && spelling(known) == spelling(name))
            {
                diagnostics.error(declared.span, format!("write this as the file does: `{meant:?}`"));
            }
        }
        let patterns = bindings.bound.values().filter_map(|binding| binding.pattern.as_ref());
        for variant in
            patterns.flat_map(|pattern| &pattern.alternatives).filter_map(|each| each.variant.as_ref())
        {
            if variant.payload.is_some()
                && self.variants.values().any(|known| *known == variant.name)
                && !self.has_payload(&variant.name)
            {
                let message = format!(
                    "`{}` has no payload: give it a type with a line such as `event name(Type);`",
                    variant.name
                );
                diagnostics.error(variant.name.span(), message);
            }
        }
    }

    pub fn is_heard(&self, name: &str) -> bool {
        shortenings(name).chain([""]).any(|prefix| self.descriptors.contains(prefix))
    }

    /// The variant for `name`, its longest known prefix or the catch-all. `None` if no transition matches `name`.
    pub fn nearest_heard(&self, name: &str) -> Option<&Ident> {
        self.is_heard(name)
            .then(|| shortenings(name).find_map(|name| self.variant(name)).unwrap_or(&self.catch_all))
    }

    pub fn has_payload(&self, variant: &Ident) -> bool {
        self.payloads.contains_key(variant)
    }

    /// The expression for `variant` when an element gives it no data. Any payload is its default.
    pub fn plain_value(&self, variant: &Ident) -> TokenStream {
        let payload = self.has_payload(variant).then(|| quote!((::core::default::Default::default())));
        quote!(#variant #payload)
    }

    /// Converts the pattern after a binding's `on` to a Rust pattern.
    pub fn rust_pattern(&self, pattern: &Pattern) -> TokenStream {
        let cases = pattern.alternatives.iter().map(|Alternative { aliases, variant }| {
            let case = variant.as_ref().map_or(quote!(_), |Variant { name, payload, .. }| {
                let (ty, payload) =
                    (&self.ty, payload.as_ref().map_or(quote!({ .. }), |payload| quote!(#payload)));
                quote!(#ty::#name #payload)
            });
            quote!(#(#aliases @)* #case)
        });
        quote!(#(#cases)|*)
    }

    pub fn variant(&self, name: &str) -> Option<&Ident> {
        self.variants.get(name)
    }

    /// The name of the `done.state` event of `state`, if the state can finish and the event has a variant.
    pub fn done(&self, outline: &Outline, state: NodeId) -> Option<String> {
        Some(done_name(outline, state))
            .filter(|name| self.variant(name).is_some() && state != ROOT && outline.can_be_done(state))
    }

    /// The events that `transition` matches, or `None` if it is eventless.
    pub fn pattern(&self, transition: Element) -> Option<Pattern> {
        let prefixes: BTreeSet<_> = prefixes(transition).collect();
        let alternative = |variant| Alternative { aliases: Vec::new(), variant };
        let alternatives = if prefixes.first()?.is_empty() {
            vec![alternative(None)]
        } else {
            // `/` follows `.` in ASCII, so this range holds exactly the names that start with `prefix.`.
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

/// `name` and its dotted prefixes, longest first: `a.b.c`, `a.b` and `a`.
fn shortenings(name: &str) -> impl Iterator<Item = &str> {
    successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
}

fn done_name(outline: &Outline, state: NodeId) -> String {
    format!("done.state.{}", outline[state].label)
}

/// Declares the event enum, such as `DoorEvent`, as an `events` line would, with its `from_name` and `name` methods.
pub fn declare_events(parser: &mut Parser, events: &Events) {
    let (Events { ty, catch_all, .. }, span) = (events, events.catch_all.span());
    let names: Vec<_> = events.variants.keys().collect();
    let variants: Vec<_> = events.variants.values().collect();
    let payloads = variants.iter().map(|variant| events.payloads.get(variant).map(|ty| quote!((#ty))));
    let values = variants.iter().map(|variant| events.plain_value(variant));
    let docs = names.iter().map(|name| format!("The event `{}`.", name.replace('`', "'")));
    // Pending events are stored in the machine and saved with it, so the enum needs the chart's derives.
    let attributes = &parser.header.attributes;
    let serde = attributes.derive(|name| ["Serialize", "Deserialize", "Reflect"].contains(&name));
    let (structural, receiver) = match events.payloads.is_empty() {
        true => (
            quote!(#[derive(::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]),
            quote!(self),
        ),
        false => (
            attributes.derive(|name| is_structural(name) && !["Clone", "Debug"].contains(&name)),
            quote!(&self),
        ),
    };
    let declaration = quote! {
        #[derive(::core::clone::Clone, ::core::fmt::Debug)]
        #structural
        #serde
        #ty {
            #(#[doc = #docs] #variants #payloads,)*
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
            /// same transitions match: its longest dotted prefix, or else the catch-all. A payload is its default.
            #[must_use]
            pub fn from_name(name: &::core::primitive::str) -> Self {
                let mut __prefix = name;
                loop {
                    match (__prefix, __prefix.rsplit_once('.')) {
                        #((#names, _) => return Self::#values,)*
                        (_, ::core::option::Option::Some((__shorter, _))) => __prefix = __shorter,
                        (_, ::core::option::Option::None) => return Self::#catch_all,
                    }
                }
            }

            /// The event's name, as it is written in the file. The catch-all's is `*`.
            #[must_use]
            pub const fn name(#receiver) -> &'static ::core::primitive::str {
                match self {
                    #(Self::#variants { .. } => #names,)*
                    Self::#catch_all => "*",
                }
            }
        }
    });
}
