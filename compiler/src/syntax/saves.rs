//! The outer `impl`s of `Serialize` and `Deserialize`, which `statechart!` and `variants!` generate in place of the
//! derives.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Generics, parse_quote};

use super::attributes::Attributes;

/// A type that may ask to be saved.
///
/// The user's formulas and types appear in the code for it, so that code brings no name into scope.
pub struct Saved<'a> {
    pub walkon: &'a TokenStream,
    pub attributes: &'a Attributes,
    pub generics: &'a Generics,
    pub ty: &'a TokenStream,
    /// The associated constant `__PLAN`.
    pub plan: &'a dyn Fn() -> TokenStream,
    /// The body of `serialize`.
    pub write: &'a dyn Fn() -> TokenStream,
    pub load: &'a dyn Fn() -> Loader,
}

/// The parts of the runtime's `Load`.
pub struct Loader {
    pub missing: TokenStream,
    pub load: TokenStream,
    /// The body of `__load`, which reads over `self`.
    pub load_over: Option<TokenStream>,
    /// The body of `load_beside`, for a chart with parameters.
    pub load_beside: Option<TokenStream>,
    pub complete: Option<TokenStream>,
}

/// The path of the runtime's support for saves.
pub fn support(walkon: &TokenStream) -> TokenStream {
    quote!(#walkon::__private::save)
}

pub fn is_serde(name: &str) -> bool {
    ["Serialize", "Deserialize"].contains(&name)
}

pub fn implement(saved: &Saved) -> TokenStream {
    let (writes, reads) = (saved.attributes.derived("Serialize"), saved.attributes.derived("Deserialize"));
    let mut paths = Vec::new();
    for derive in [writes, reads] {
        paths.extend(derive.map(|derive| derive.path.clone()));
    }
    if paths.is_empty() {
        return quote!();
    }
    let (walkon, plan) = (saved.walkon, (saved.plan)());
    let (serialize, deserialize) = (writes.map(|_| serialize(saved)), reads.map(|_| deserialize(saved)));
    // The `use`s keep the user's imports of the derives from being called unused.
    let (ty, (parameters, _, bounds)) = (saved.ty, saved.generics.split_for_impl());
    quote! {
        #walkon::__private::if_serde! {
            const _: () = { #(use #paths as _;)* };
            impl #parameters #ty #bounds { #plan }
            #serialize #deserialize
        }
    }
}

fn serialize(saved: &Saved) -> TokenStream {
    let save = support(saved.walkon);
    let generics = bounded(saved.generics, quote!(#save::Serialize));
    let (parameters, _, bounds) = generics.split_for_impl();
    let (ty, body) = (saved.ty, (saved.write)());
    quote! {
        #[automatically_derived]
        impl #parameters #save::Serialize for #ty #bounds {
            fn serialize<__WalkonSerializer: #save::Serializer>(&self, serializer: __WalkonSerializer)
                -> ::core::result::Result<__WalkonSerializer::Ok, __WalkonSerializer::Error> { #body }
        }
    }
}

fn deserialize(saved: &Saved) -> TokenStream {
    let save = support(saved.walkon);
    let mut generics = bounded(saved.generics, quote!(#save::Deserialize<'__de>));
    generics.params.insert(0, parse_quote!('__de));
    let (parameters, _, bounds) = generics.split_for_impl();
    let (ty, Loader { missing, load, load_over, load_beside, complete }) = (saved.ty, (saved.load)());
    let reader = quote!(__WalkonDeserializer: #save::Deserializer<'__de>);
    let inputs = quote!(deserializer: __WalkonDeserializer, repairs: &mut #save::Repairs);
    let result = |ok| quote!(::core::result::Result<#ok, __WalkonDeserializer::Error>);
    let (value, both, gaps) =
        (result(quote!(Self)), result(quote!((Self, #missing))), result(missing.clone()));
    let load_over = load_over.map(|body| {
        let (own, _, own_bounds) = saved.generics.split_for_impl();
        let types = saved.generics.type_params().map(|parameter| &parameter.ident);
        quote! {
            impl #own #ty #own_bounds {
                fn __load<'__de, #reader>(&mut self, #inputs) -> #gaps where #(#types: #save::Deserialize<'__de>),* { #body }
            }
        }
    });
    let complete =
        complete.map(|body| quote!(fn complete(&mut self, spawned: Self, missing: &#missing) { #body }));
    let load_beside = load_beside.map(
        |body| quote!(fn load_beside<#reader>(#inputs, stand_in: #save::StandIn<'_, Self>) -> #both { #body }),
    );
    let allows = saved.attributes.allows();
    quote! {
        #load_over

        #[automatically_derived]
        impl #parameters #save::Load<'__de> for #ty #bounds {
            type Missing = #missing;
            #allows
            fn load<#reader>(#inputs) -> #both { #load }
            #load_beside #complete
        }

        #[automatically_derived]
        impl #parameters #save::Deserialize<'__de> for #ty #bounds {
            fn deserialize<#reader>(deserializer: __WalkonDeserializer) -> #value { #save::strictly(deserializer) }
        }
    }
}

/// `generics` with `bound` on every type parameter, as a derive would have it.
pub fn bounded(generics: &Generics, bound: TokenStream) -> Generics {
    let mut generics = generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#bound));
    }
    generics
}

/// `leaves` as a balanced tree of pairs, which keeps the runtime's traits shallow.
pub fn pairs(leaves: &[TokenStream]) -> TokenStream {
    match leaves {
        [] => quote!(()),
        [only] => only.clone(),
        _ => {
            let (left, right) = leaves.split_at(leaves.len() / 2);
            let (left, right) = (pairs(left), pairs(right));
            quote!((#left, #right))
        }
    }
}

/// `readers`, followed by a reader that discards saved events of type `event` for which the chart no longer has a
/// queue.
pub fn and_dropped_events(walkon: &TokenStream, readers: &TokenStream, event: &TokenStream) -> TokenStream {
    let save = support(walkon);
    quote!((#readers, #save::EventProbe::<#event>::NEW.dropped()))
}
