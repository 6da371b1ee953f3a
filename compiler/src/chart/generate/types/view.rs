//! The nested enums that `state()` returns: a view of the positions, built on demand.
//!
//! ```text
//! pub enum TankState { Fighting(TankFightingState), Wrecked }
//! pub struct TankFightingState { pub main_gun: TankMainGunState }
//! fn __view_self(&self) -> TankState { match self.positions[0] { 2 => TankState::Fighting(..), _ => .. } }
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use walkon_model::{Kind, ROOT, StateId};

use super::ids::variant;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::{is_childless, position, span_of};
use crate::chart::generate::unit::{Positions, Unit};
use crate::chart::names::named_after;
use crate::syntax::emit::{int, none, plain_derives};
use crate::syntax::table::Taken;
use crate::syntax::tokens::{Append, identifier, snake_case};

/// The type of what is active inside `state`.
pub fn view_type(unit: &Unit, state: StateId) -> Ident {
    unit.header.view_type(unit.chart, unit.rust, state)
}

pub fn views(unit: &Unit) -> TokenStream {
    let (chart, visibility, derives) = (unit.chart, &unit.header.visibility, plain_derives());
    let mut items = TokenStream::new();
    for state in chart.ids() {
        if state != ROOT && !has_view(unit, state) {
            continue;
        }
        let (name, ty, mut parts) = (&chart[state].name, view_type(unit, state), Vec::new());
        if chart[state].kind == Kind::Parallel {
            for (field, id) in region_fields(unit, state) {
                let (region, ty) = (&chart[id], inner_type(unit, id));
                let docs =
                    unit.rust.docs(&region.name, &region.docs, &format!("The `{}` region.", region.name));
                parts.push(quote!(#docs pub #field: #ty));
            }
            let docs = format!("What is active in each region of `{name}`.");
            items.add(quote!(#[doc = #docs] #derives #visibility struct #ty { #(#parts),* }));
        } else {
            for &child in &chart[state].children {
                let (name, inner) = (variant(unit, child, &chart[child].short_name), inner_type(unit, child));
                parts.push(if has_view(unit, child) { quote!(#name(#inner)) } else { name });
            }
            let docs = format!("Which state of `{name}` is active.");
            items.add(quote!(#[doc = #docs] #derives #visibility enum #ty { #(#parts),* }));
        }
    }
    items
}

/// The body of `state()`.
pub fn current(methods: &mut Methods) -> TokenStream {
    let unit = methods.unit;
    if !unit.is_hot || !has_view(unit, ROOT) {
        return at_positions(methods);
    }
    let given = unit.if_hot(Positions::Given);
    let views = &mut Methods::new(&given);
    let view = at_positions(views);
    methods.adopt(views);
    quote! {
        let positions = &match self.__reloaded() {
            ::core::option::Option::Some(view) => view.built_positions()?,
            ::core::option::Option::None => self.positions,
        };
        #view
    }
}

fn at_positions(methods: &mut Methods) -> TokenStream {
    if !has_view(methods.unit, ROOT) {
        return none();
    }
    let (position, view) = (position(methods.unit, ROOT), view(methods, ROOT));
    // A chart that has ended by `succeed` or `fail` has no active state.
    let has_child = if methods.unit.chart[ROOT].can_stop { quote!(> 1) } else { quote!(!= 0) };
    quote!((#position #has_child).then(|| #view))
}

/// The type with which the parent's view holds the view of `state`.
fn inner_type(unit: &Unit, state: StateId) -> TokenStream {
    let ty = view_type(unit, state);
    if unit.chart.can_be_childless(state) { quote!(::core::option::Option<#ty>) } else { quote!(#ty) }
}

fn inner_view(methods: &mut Methods, state: StateId) -> TokenStream {
    let (view, is_childless) = (view(methods, state), is_childless(methods.unit, state));
    if methods.unit.chart.can_be_childless(state) { quote!((!#is_childless).then(|| #view)) } else { view }
}

fn has_view(unit: &Unit, state: StateId) -> bool {
    !unit.chart[state].children.is_empty()
}

fn view(methods: &mut Methods, state: StateId) -> TokenStream {
    let (unit, children) = (methods.unit, &methods.unit.chart[state].children);
    let (ty, mut parts) = (view_type(unit, state), Vec::new());
    let body = if unit.chart[state].kind == Kind::Parallel {
        for (field, region) in region_fields(unit, state) {
            let view = inner_view(methods, region);
            parts.push(quote!(#field: #view));
        }
        quote!(#ty { #(#parts),* })
    } else {
        for &child in children {
            let pattern = if Some(&child) == children.last() { quote!(_) } else { span_of(unit, child) };
            let (name, inner) = (
                unit.rust.generated(&unit.chart[child].short_name),
                has_view(unit, child).then(|| inner_view(methods, child)),
            );
            parts.push(match inner {
                Some(inner) => quote!(#pattern => #ty::#name(#inner)),
                None => quote!(#pattern => #ty::#name),
            });
        }
        let position = position(unit, state);
        quote!(match #position { #(#parts),* })
    };
    let name = named_after(unit.chart, "__view", state);
    if unit.positions == Positions::Given {
        let count = int(unit.layout.room.regions);
        let parameter = quote!(positions: &[::core::primitive::u16; #count]);
        methods
            .define(&name, &|_| quote!(#[inline] fn #name(#parameter) -> #ty { let _ = positions; #body }));
        return quote!(Self::#name(positions));
    }
    methods.define(&name, &|_| quote!(#[inline] fn #name(&self) -> #ty { #body }));
    quote!(self.#name())
}

/// A field for each region of `parallel` that has states of its own.
fn region_fields(unit: &Unit, parallel: StateId) -> Vec<(Ident, StateId)> {
    let (mut taken, mut fields) = (Taken::default(), Vec::new());
    for &region in &unit.chart[parallel].children {
        if has_view(unit, region) {
            let mut name = snake_case(unit.chart[region].short_name.plain());
            while ["self", "super", "crate"].contains(&name.as_str()) || !taken.add(&name, ()) {
                name.push('_');
            }
            fields.push((identifier(&name, Span::call_site()), region));
        }
    }
    fields
}
