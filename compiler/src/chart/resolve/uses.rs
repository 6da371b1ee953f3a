//! Adds the uses of states, events and data to an editor's [index](crate::chart::index).

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use walkon_model::{CHART_DATA, Field, Name, StoreId};

use super::resolver::Resolver;
use crate::syntax::editor::{any, declarer};
use crate::syntax::tokens::{list, plain, stream};

/// `word` names the state or the history `name`, perhaps without the prefix of its sub-chart.
pub fn state(resolver: &mut Resolver, word: &Ident, name: &Name) {
    let (index, walkon) = (&mut resolver.rust.index, resolver.walkon);
    #[cfg(feature = "source")]
    index.mentions.push((word.clone(), name.plain().to_owned()));
    if name.plain() != plain(word) {
        return;
    }
    let Some(base) = index.base_of(name.site).map(|base| base.ty.clone()) else {
        return index.state_uses.extend(index.follows(word).then(|| word.clone()));
    };
    for kind in ["id", "view"] {
        index.add_use(word, &|| {
            let ty = declarer(&base, kind, &plain(word), walkon);
            quote!(<#ty>::#word)
        });
    }
}

/// `word` names the chart itself, or its base.
pub fn chart(resolver: &mut Resolver, word: &Ident) {
    let index = &mut resolver.rust.index;
    let base = index.base.as_ref().filter(|(base, _)| base.name() == plain(word));
    let path = base.map_or(Vec::new(), |(base, _)| list(base.macro_path.clone()));
    let modules = stream(&path[..path.len().saturating_sub(1)]);
    index.add_use(word, &|| quote!(#modules #word::new));
}

pub fn event(resolver: &mut Resolver, word: &Ident) {
    let Some(events) = &resolver.header.events else { return };
    resolver.rust.index.add_use(word, &|| {
        let (ty, path) = (&events.ty, events.path_to(word));
        quote!(|event: #ty| if let #path { .. } = event {})
    });
}

/// `word` names a field of `store`, outside the user's Rust.
pub fn field(resolver: &mut Resolver, store: StoreId, word: &Ident) {
    if resolver.rust.index.follows(word) {
        let value = any(&field_declarer(resolver, store, word), resolver.walkon);
        resolver.rust.index.add_use(word, &|| quote!(#value.#word));
    }
}

/// What stands for the `self` in `self.word`, which is a field of `store`.
pub fn receiver(resolver: &mut Resolver, store: StoreId, word: &Ident) -> TokenStream {
    let (name, ty) = (resolver.rust.index.next_receiver(), field_declarer(resolver, store, word));
    let generics = &resolver.header.generics;
    add_receiver(resolver, &name, quote!(type #name #generics = #ty;))
}

/// What stands for a `self` that has yet to be completed with one of `fields`.
pub fn open_receiver(resolver: &mut Resolver, fields: &[Field]) -> TokenStream {
    let (rust, generics, mut declarations) = (&resolver.rust, &resolver.header.generics, Vec::new());
    for field in fields {
        // A base keeps the types of its states' data to itself.
        let (name, ty) = (rust.generated(&field.name), field.ty.map_or(quote!(()), |ty| rust.ty(ty).clone()));
        let docs = &field.docs;
        declarations.push(quote!(#(#[doc = #docs])* #name: #ty));
    }
    let name = rust.index.next_receiver();
    let (parameters, arguments, _) = generics.split_for_impl();
    let declaration = quote! {
        struct #name #generics { #(#declarations),* }
        impl #parameters #name #arguments {
            /// How long the state on which this is written has been active.
            fn elapsed(&self) -> ::core::time::Duration { loop {} }
        }
    };
    add_receiver(resolver, &name, declaration)
}

fn add_receiver(resolver: &mut Resolver, name: &Ident, declaration: TokenStream) -> TokenStream {
    resolver.rust.index.receivers.push(declaration);
    any(&resolver.header.applied(name), resolver.walkon)
}

fn field_declarer(resolver: &Resolver, id: StoreId, word: &Ident) -> TokenStream {
    let store = &resolver.chart[id];
    let ty = resolver.rust.ty(store.ty);
    // Only chart data is copied from a base.
    if id == CHART_DATA || store.is_of_sub_chart {
        declarer(ty, "field", &plain(word), resolver.walkon)
    } else {
        ty.clone()
    }
}
