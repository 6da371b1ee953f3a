//! `maybe name: ..`: edits that a `bool` in the chart data turns on.

use proc_macro2::{Ident, Span};
use quote::quote;
use walkon_model::{CHART_DATA, Condition, ROOT};

use crate::chart::resolve::{Resolver, data, uses};
use crate::chart::tree::{Edit, Field, FieldValue};
use crate::syntax::tokens::plain;

/// A function that applies edits. An edit that contains other edits is given one, to apply them with.
pub type Apply = fn(&mut Resolver, Vec<Edit>);

/// Applies `edits` under the switch `name`, which is declared with the former names `was` if it is new.
pub fn under_switch(
    resolver: &mut Resolver,
    name: &Ident,
    was: Vec<Ident>,
    edits: Vec<Edit>,
    apply: Apply,
) -> Option<()> {
    let data = &resolver.chart[CHART_DATA];
    if data.position(&plain(name)).is_none() {
        let mut field = Field::new(name.clone(), quote!(::core::primitive::bool), FieldValue::Default);
        let docs = match &resolver.origin.made_by {
            Some(maker) => format!("Switches on {maker}."),
            None => "Switches on an edit.".into(),
        };
        field.attributes.docs = quote!(#[doc = #docs]);
        for former in was {
            let text = plain(&former);
            let has_it = |other: &walkon_model::Field| {
                other.name.plain() == text || other.was.iter().any(|was| was.plain() == text)
            };
            if !data.fields.iter().any(has_it) {
                field.attributes.was.push(former);
            }
        }
        let fields = [field];
        data::add_store(resolver, ROOT, &fields);
        data::fill_store(resolver, CHART_DATA, &fields);
    }
    uses::field(resolver, CHART_DATA, name);
    resolver.origin.switches.push(Condition::Switch { store: CHART_DATA, name: resolver.rust.name(name) });
    apply(resolver, edits);
    resolver.origin.switches.pop().map(drop)
}

/// Whether the edit at hand lies under a switch.
pub fn is_switched(resolver: &Resolver) -> bool {
    !resolver.origin.switches.is_empty()
}

/// The condition that the current edit is switched off. It guards whatever the edit replaces.
pub fn when_off(resolver: &Resolver) -> Condition {
    Condition::Not(resolver.origin.switches.clone())
}

/// Fails under a switch, for an edit that changes what is active however the switch is set.
pub fn require_no_switch(resolver: &mut Resolver, span: Span, what: &str) -> Option<()> {
    if !is_switched(resolver) {
        return Some(());
    }
    let message =
        format!("{what} cannot be a switch: derive a second chart, and let `variants!` choose with `one_of`");
    resolver.refuse(span, &message)
}
