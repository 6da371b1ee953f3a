//! Rewrites `self.name` and `self.elapsed()` in the user's Rust.

use proc_macro2::{Group, Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use walkon_model::suggest::did_you_mean;
use walkon_model::{CHART_DATA, DataUse, StateId, StoreId};

use super::draft::{Draft, Role};
use crate::chart::names::{elapsed_variable, field_variable, store_name};
use crate::chart::resolve::resolver::Resolver;
use crate::chart::resolve::uses;
use crate::chart::tree::macro_usage;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::{generated_at, plain, same_name};

/// The place that `self.name` stands for. `keyword` is where the `self` is.
pub fn field(resolver: &mut Resolver, draft: &mut Draft, keyword: Span, name: &Ident) -> TokenStream {
    let (text, (stores, names)) = (plain(name), visible_fields(resolver, draft));
    let Some(index) = names.iter().position(|known| *known == text) else {
        let message = unknown_field(resolver, draft.state, name, &names);
        let placeholder = resolver.diagnostics.unknown_value(syn::Error::new(name.span(), message));
        return open_receiver(resolver, draft).map_or(placeholder, |receiver| quote!(#receiver.#name));
    };
    let store = stores[index];
    if draft.precedes_entry && resolver.chart[store].state == draft.state {
        let message = format!(
            "this is worked out before `{}` is entered, so its own `{name}` does not exist yet: \
             keep `{name}` in a state around it, or in the chart",
            resolver.chart[draft.state].name
        );
        return resolver.diagnostics.unknown_value(syn::Error::new(name.span(), message));
    }
    if draft.purpose == "exit"
        && let Some(index) = resolver.chart[store].position(&text)
    {
        resolver.chart.stores[store.0].fields[index].is_read_by_exit = true;
    }
    if in_editor() {
        let receiver = uses::receiver(resolver, store, name);
        return quote!(#receiver.#name);
    }
    let (used, place) = if draft.making.is_some_and(|(making, _)| making == store) {
        (DataUse::Earlier(store, resolver.rust.name(name)), variable(name))
    } else if store == CHART_DATA {
        (DataUse::Field(store, resolver.rust.name(name)), variable(name))
    } else {
        let mut parameter = store_name(&resolver.chart, store);
        parameter.set_span(generated_at(keyword));
        let span = parameter.span();
        // Through a shared reference the key cannot be changed, and the store's other fields are not borrowed.
        let holder = match is_claim(resolver, draft, name) {
            true => quote_spanned!(span=> ::core::convert::identity(&#parameter.__claims)),
            false => quote!(#parameter),
        };
        (DataUse::Store(store), quote_spanned!(span=> #holder.#name))
    };
    if !draft.needs.data.contains(&used) {
        draft.needs.data.push(used);
    }
    place
}

/// Whether `self.name(..)` asks for the time of its state. Data of that name hides it.
pub fn is_elapsed(resolver: &Resolver, draft: &Draft, name: &Ident) -> bool {
    plain(name) == "elapsed" && !visible_fields(resolver, draft).1.contains(&"elapsed")
}

/// What `self.elapsed()` stands for.
pub fn elapsed(resolver: &mut Resolver, draft: &mut Draft, name: &Ident, arguments: &Group) -> TokenStream {
    let state = &resolver.chart[draft.state].name;
    let message = if !arguments.stream().is_empty() {
        "`self.elapsed()` takes no arguments: it gives the time of the state on which it is written"
            .to_owned()
    } else if draft.role == Role::ChartData {
        "chart data gets its value before the chart runs, so no time has elapsed: write `0s`".to_owned()
    } else if draft.precedes_entry {
        format!(
            "this is worked out before `{state}` is entered, so it has no `elapsed()` yet: \
             count the time in data around it, with `advance(dt)`"
        )
    } else if let Some(receiver) = open_receiver(resolver, draft) {
        return quote!(#receiver.#name #arguments);
    } else {
        draft.needs.stopwatch = Some(draft.state);
        let variable = elapsed_variable(name.span());
        return quote!(#variable);
    };
    resolver.diagnostics.unknown_value(syn::Error::new(name.span(), message))
}

/// Whether `self.name` is the key of a claim.
pub fn is_claim(resolver: &Resolver, draft: &Draft, name: &Ident) -> bool {
    let (text, (stores, names)) = (plain(name), visible_fields(resolver, draft));
    let Some(index) = names.iter().position(|known| *known == text) else { return false };
    let store = &resolver.chart[stores[index]];
    store.position(&text).is_some_and(|index| store.fields[index].is_claim)
}

/// In an editor, a value with all the data that `self.` can lead to.
pub fn open_receiver(resolver: &mut Resolver, draft: &Draft) -> Option<TokenStream> {
    let ((stores, names), mut fields) = (in_editor().then(|| visible_fields(resolver, draft))?, Vec::new());
    for (index, name) in names.iter().enumerate() {
        let store = &resolver.chart[stores[index]];
        fields.push(store.fields[store.position(name)?].clone());
    }
    Some(uses::open_receiver(resolver, &fields))
}

fn variable(field: &Ident) -> TokenStream {
    let variable = field_variable(field);
    quote_spanned!(generated_at(field.span())=> (*#variable))
}

/// The names that `self.` can lead to, nearest first, and the store of each.
fn visible_fields<'a>(resolver: &'a Resolver, draft: &Draft) -> (Vec<StoreId>, Vec<&'a str>) {
    let (chart, mut stores, mut names) = (&resolver.chart, Vec::new(), Vec::new());
    // A sub-chart's names must not hide those that the user wrote around it.
    for is_of_sub_chart in [false, true] {
        for state in chart.lineage(draft.state) {
            for &store in &chart[state].stores {
                let made = match draft.making {
                    _ if chart[store].is_of_sub_chart != is_of_sub_chart => 0,
                    Some((making, made)) if making == store => made,
                    Some((making, _)) if making < store && state == draft.state => 0,
                    _ => chart[store].fields.len(),
                };
                for field in &chart[store].fields[..made] {
                    stores.push(store);
                    names.push(field.name.plain());
                }
            }
        }
    }
    (stores, names)
}

fn unknown_field(resolver: &Resolver, within: StateId, name: &Ident, visible: &[&str]) -> String {
    let (chart, text) = (&resolver.chart, plain(name));
    let has_it =
        |&state: &StateId| chart[state].stores.iter().any(|&store| chart[store].position(&text).is_some());
    if has_it(&within) {
        return format!("`{name}` has no value yet: declare it before the data that reads it");
    }
    if resolver.header.context.as_ref().is_some_and(|context| same_name(&context.name, name)) {
        return format!("`{name}` is the context, and not data: drop the `self.`");
    }
    if let Some(owner) = chart.ids().find(has_it) {
        let owner = &chart[owner].name;
        return format!(
            "`{name}` exists only inside `{owner}`: declare it in a state around both, or in the chart"
        );
    }
    match did_you_mean(&text, visible).as_str() {
        _ if text == "elapsed" => "`elapsed` is a method: write `self.elapsed()`".to_owned(),
        "" => format!("there is no data called `{name}` here: declare it with `let {name}: Type = value;`"),
        hint => format!("there is no data called `{name}` here{hint}"),
    }
}

/// What is wrong with `self.name(..)`, unless some data has that name and may be a function.
pub fn refuse_method(resolver: &Resolver, name: &Ident) -> Option<syn::Error> {
    let text = plain(name);
    if resolver.chart.stores.iter().any(|store| store.position(&text).is_some()) {
        return None;
    }
    if let Some((_, error)) =
        resolver.header.refused_methods.iter().find(|(method, _)| same_name(method, name))
    {
        return Some(error.clone());
    }
    let message = match macro_usage(&text) {
        Some(usage) => format!("`{name}` is a macro, and not a method of `self`: write `{usage}`"),
        None => format!(
            "here `self` only leads to data, and has no method `{name}`: call a function outside the macro, and pass it the data"
        ),
    };
    Some(syn::Error::new(name.span(), message))
}
