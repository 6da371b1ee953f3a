//! Records which type first declares each state and field, so that "go to definition" in a derived chart leads there:
//!
//! ```text
//! impl Part<{ key("id", "Open") }> for Door { type Type = DoorStateId; }
//! impl Part<{ key("id", "Open") }> for Gate { type Type = <Door as Part<{ key("id", "Open") }>>::Type; }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{CHART_DATA, Kind, Name, ROOT};

use crate::chart::rust::Resolved;
use crate::syntax::editor::{declarer, declarer_key};
use crate::syntax::tokens::Append;

pub fn declarers(Resolved { header, chart, rust, .. }: &Resolved, walkon: &TokenStream) -> TokenStream {
    let (machine, data) = (header.machine_type(), rust.ty(chart[CHART_DATA].ty));
    let (parameters, _, bounds) = header.generics.split_for_impl();
    let mut items = TokenStream::new();
    let mut add = |kind: &str, name: &Name, own: TokenStream| {
        let (owner, key) = (if kind == "field" { data } else { &machine }, declarer_key(kind, name.plain()));
        let ty = match rust.index.base_of(name.site).map(|base| &base.ty) {
            Some(base) if kind == "field" => {
                declarer(&quote!(<#base as #walkon::Machine>::Data), kind, name.plain(), walkon)
            }
            Some(base) => declarer(base, kind, name.plain(), walkon),
            None => own,
        };
        items.add(
            quote!(impl #parameters #walkon::__private::Part<#key> for #owner #bounds { type Type = #ty; }),
        );
    };
    let (ids, histories) = (header.id_type(), header.hidden_type("Histories", header.name.span()));
    for id in chart.descendants(ROOT) {
        let (state, parent) = (&chart[id], chart[id].parent.unwrap_or(ROOT));
        let is_in_view = chart[parent].kind != Kind::Parallel && state.short_name.text == state.name.text;
        let view = if is_in_view { header.view_type(chart, rust, parent) } else { ids.clone() };
        add("id", &state.name, quote!(#ids));
        add("view", &state.name, quote!(#view));
    }
    let mut names = Vec::new();
    for history in &chart.histories {
        add("id", &history.name, quote!(#histories));
        add("view", &history.name, quote!(#histories));
        names.push(rust.declared(&history.name));
    }
    for field in &chart[CHART_DATA].fields {
        add("field", &field.name, data.clone());
    }
    quote!(#items #[doc(hidden)] pub enum #histories { #(#names),* })
}
