//! Gives a sub-chart's parameters their values, and refuses the misuses of parameters.

use proc_macro2::Ident;
use quote::quote;
use walkon_model::{CHART_DATA, StateId, Store};

use super::data::give_value;
use super::resolver::Resolver;
use crate::chart::tree;
use crate::syntax::tokens::plain;

/// `state Go = Walk(well)`: each value is worked out at every entry, as that of a `set` is.
pub fn give_values(resolver: &mut Resolver, state: StateId, written: &tree::State) {
    let (chart, Some(base)) = (&resolver.chart, &written.sub_chart) else { return };
    let Some(&id) = chart[state].stores.iter().find(|&&store| chart[store].is_of_sub_chart) else { return };
    let store = chart[id].clone();
    let (parameters, name) = (store.parameters(), base.name());
    let is_set = |(name, _): &(Ident, _)| parameters.iter().any(|field| field.name.plain() == plain(name));
    let values = match &written.sub_chart_arguments {
        Some(values) if values.len() == parameters.len() => &values[..],
        // The `set` is reported, and names the same fix.
        Some(_) if !written.settings.iter().any(is_set) => {
            let message = match parameters.len() {
                0 => {
                    format!("`{name}` has no parameters: remove these values, and change its data with `set`")
                }
                1 => format!("`{name}` takes 1 value: write `{name}({})`", list(&store)),
                count => format!("`{name}` takes {count} values: write `{name}({})`", list(&store)),
            };
            resolver.diagnostics.error(base.span, message);
            &[]
        }
        _ => &[],
    };
    let (mut values, unknown) = (values.iter(), quote!(::core::unreachable!()));
    for (index, field) in store.fields.iter().enumerate() {
        if field.is_parameter {
            give_value(resolver, id, index, values.next().unwrap_or(&unknown));
        }
    }
}

/// Reports a `#[derive(Default)]` on a chart that has parameters, its own or inherited.
pub fn refuse_default(resolver: &mut Resolver) {
    let (name, list) = (&resolver.header.name, list(&resolver.chart[CHART_DATA]));
    if let Some(derive) = resolver.header.attributes.derived("Default").filter(|_| !list.is_empty()) {
        let message = format!(
            "a chart with parameters has no default: remove this derive, and call `{name}::new({list})`"
        );
        resolver.diagnostics.error(derive.name.span(), message);
    }
}

/// Such as `to, speed`.
fn list(store: &Store) -> String {
    let mut names = Vec::new();
    for parameter in store.parameters() {
        names.push(parameter.name.plain());
    }
    names.join(", ")
}
