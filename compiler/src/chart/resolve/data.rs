//! Chart data and state data: the stores that hold them, and the functions that give their values.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote_spanned};
use walkon_model::suggest::did_you_mean;
use walkon_model::{CHART_DATA, CodeId, Field, MACHINE, ROOT, StateId, Store, StoreId, TypeId};

use super::code::{Draft, Role, reloadable, rewrite};
use super::resolver::Resolver;
use super::uses;
use crate::chart::rust::{Output, Struct};
use crate::chart::tree::{self, FieldValue};
use crate::syntax::table::Taken;
use crate::syntax::tokens::{Append, generated_at, mentions, plain};

/// Gives `state` a store for `written`, and says which of its stores that is. The chart itself
/// always has exactly one.
pub fn add_store(resolver: &mut Resolver, state: StateId, written: &[tree::Field]) -> Option<usize> {
    if written.is_empty() && state != ROOT {
        return None;
    }
    let Resolver { header, chart, rust, is_hot, .. } = resolver;
    if state != ROOT || chart.stores.is_empty() {
        let id = StoreId(chart.stores.len());
        chart[state].stores.push(id);
        chart.stores.push(Store {
            id: CodeId(0),
            state,
            ty: MACHINE,
            arguments_ty: None,
            has_marker: false,
            is_of_sub_chart: false,
            origin: rust.name(&header.name),
            derives: Vec::new(),
            fields: Vec::new(),
        });
    }
    let id = *chart[state].stores.last()?;
    if *is_hot {
        reloadable::add_fields(&mut chart.stores[id.0].id, header, written);
    }
    for field in written {
        chart.stores[id.0].fields.push(Field {
            name: rust.declare(&field.name, field.attributes.clone()),
            was: rust.names(&field.attributes.was),
            docs: field.attributes.doc_lines(),
            ty: Some(rust.add_type(field.ty.clone())),
            is_saved: field.is_saved,
            is_reflected: field.is_reflected,
            is_argument: matches!(field.value, FieldValue::Argument),
            is_parameter: matches!(field.value, FieldValue::Parameter),
            is_claim: matches!(field.value, FieldValue::Claim),
            is_read_by_exit: false,
            value: None,
        });
    }
    refuse_twin_fields(resolver, state);
    declare_structs(resolver, id);
    Some(resolver.chart[state].stores.len() - 1)
}

/// Makes `id` a store of this chart's own. The struct of the chart data is left to the generator,
/// as edits may add to it.
fn declare_structs(resolver: &mut Resolver, id: StoreId) {
    let mut store = resolver.chart[id].clone();
    let arguments = store.arguments().to_vec();
    store.has_marker = needs_marker(resolver, if arguments.is_empty() { &store.fields } else { &arguments });
    store.origin = resolver.rust.name(&resolver.header.name);
    store.derives = resolver.header.attributes.structural_derives();
    if id == CHART_DATA {
        store.ty = resolver.rust.add_type(resolver.header.applied(&resolver.header.data_type()));
    } else {
        store.ty = declare_struct(resolver, &store, "Data", store.fields.clone());
        if !arguments.is_empty() {
            store.arguments_ty = Some(declare_struct(resolver, &store, "Arguments", arguments));
        }
    }
    resolver.chart.stores[id.0] = store;
}

fn declare_struct(resolver: &mut Resolver, store: &Store, suffix: &str, fields: Vec<Field>) -> TypeId {
    let Resolver { header, chart, rust, hidden_names, .. } = resolver;
    let state = &chart[store.state].name;
    let name = header.hidden_type(
        &hidden_names.take_numbered(&format!("{}{suffix}", state.plain())),
        rust.span(state.site),
    );
    let ty = rust.add_type(header.applied(&name));
    rust.structs.push(Struct { name, has_derives: suffix == "Data", has_marker: store.has_marker, fields });
    ty
}

/// Whether `fields` leave one of the chart's generic parameters unused.
fn needs_marker(resolver: &Resolver, fields: &[Field]) -> bool {
    let mut types = TokenStream::new();
    for field in fields {
        if let Some(ty) = field.ty {
            types.add(resolver.rust.ty(ty).clone());
        }
    }
    for parameter in &resolver.header.generics.params {
        let name = match parameter {
            syn::GenericParam::Lifetime(parameter) => &parameter.lifetime.ident,
            syn::GenericParam::Type(parameter) => &parameter.ident,
            syn::GenericParam::Const(_) => continue,
        };
        if !mentions(types.clone(), name) {
            return true;
        }
    }
    false
}

/// Reports two fields of one state with the same name, and renames the later one.
pub fn refuse_twin_fields(resolver: &mut Resolver, state: StateId) {
    let Resolver { chart, rust, diagnostics, .. } = resolver;
    let (owner, mut seen) = (&chart.states[state.0], Taken::default());
    for store in &owner.stores {
        let store = &mut chart.stores[store.0];
        for Field { name, is_parameter, .. } in &mut store.fields {
            // A state may hand its own data on to a parameter of the same name.
            if (*is_parameter && store.is_of_sub_chart) || seen.add(name.plain(), ()) {
                continue;
            }
            let message = format!("`{}` already has data called `{}`: rename one", owner.name, name.plain());
            diagnostics.error(rust.span(name.site), message);
            if !store.is_of_sub_chart {
                name.text = seen.take_numbered(&format!("{}_again", name.plain())).into();
            }
        }
    }
}

/// `set name = value;`: replaces the initial value of data that a base chart or a sub-chart declares.
pub fn set(resolver: &mut Resolver, state: StateId, name: &Ident, value: &TokenStream) -> Option<()> {
    let chart = &resolver.chart;
    let Some(&store) =
        chart[state].stores.iter().find(|&&store| chart[store].is_of_sub_chart || store == CHART_DATA)
    else {
        return resolver
            .refuse(name.span(), "`set` gives a value to another chart's data: to declare data, use `let`");
    };
    let Some(index) = chart[store].position(&plain(name)) else {
        let hint = did_you_mean(&plain(name), &chart[store].field_names());
        return resolver.refuse(name.span(), &format!("that chart has no data called `{name}`{hint}"));
    };
    let is_parameter = chart[store].fields[index].is_parameter;
    let maker = chart[state]
        .sub_chart
        .as_ref()
        .map_or_else(|| format!("{}::new", chart.name()), |name| name.to_string());
    uses::field(resolver, store, name);
    if is_parameter {
        let message =
            format!("`{name}` is a parameter: remove this `set`, and give the value in `{maker}(..)`");
        return resolver.refuse(name.span(), &message);
    }
    give_value(resolver, store, index, value);
    Some(())
}

/// Gives values to the last fields of `store`.
pub fn fill_store(resolver: &mut Resolver, store: StoreId, fields: &[tree::Field]) {
    let first = resolver.chart[store].fields.len() - fields.len();
    for (index, field) in fields.iter().enumerate() {
        match &field.value {
            FieldValue::Argument | FieldValue::Parameter | FieldValue::Claim => {}
            FieldValue::Expression(value) => give_value(resolver, store, first + index, value),
            FieldValue::Default => {
                let value =
                    quote_spanned!(generated_at(field.name.span())=> ::core::default::Default::default());
                give_value(resolver, store, first + index, &value);
            }
        }
    }
}

pub(super) fn give_value(resolver: &mut Resolver, store: StoreId, index: usize, value: &TokenStream) {
    let role = if store == CHART_DATA { Role::ChartData } else { Role::Action };
    let ty = resolver.chart[store].fields[index].ty;
    // Clippy objects to a function that returns a `Box`, unless its name says so.
    let is_boxed = ty.is_some_and(|ty| mentions(resolver.rust.ty(ty).clone(), &format_ident!("Box")));
    let mut draft = Draft::new(role, if is_boxed { "box" } else { "value" }, resolver.chart[store].state);
    draft.making = Some((store, index));
    draft.fingerprint.add(resolver.chart[store].fields[index].name.plain());
    draft.drop_unused_context(resolver, value);
    let body = rewrite(resolver, &mut draft, value);
    resolver.chart.stores[store.0].fields[index].value =
        Some(draft.finish(resolver, Output::Value(ty), body));
}
