//! The frame of `Serialize` and `Deserialize`, which both macros implement in place of the derives.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Generics, parse_quote};

use super::attributes::Attributes;
use super::tokens::plain;

/// A type that may ask to be saved. In the code for it, `save` is the runtime's support.
pub struct Saved<'a> {
    pub walkon: &'a TokenStream,
    pub attributes: &'a Attributes,
    pub generics: &'a Generics,
    pub ty: &'a TokenStream,
    /// The constant `PLAN`.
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
    pub complete: Option<TokenStream>,
}

pub fn is_serde(name: &str) -> bool {
    ["Serialize", "Deserialize"].contains(&name)
}

pub fn implement(saved: &Saved) -> TokenStream {
    let (writes, reads) = (saved.attributes.derived("Serialize"), saved.attributes.derived("Deserialize"));
    let paths: Vec<_> = writes.iter().chain(&reads).map(|derive| &derive.path).collect();
    if paths.is_empty() {
        return quote!();
    }
    let (walkon, plan) = (saved.walkon, (saved.plan)());
    let (serialize, deserialize) = (writes.map(|_| serialize(saved)), reads.map(|_| deserialize(saved)));
    // The `use`s keep the user's imports of the derives from being called unused.
    quote! {
        #walkon::__private::if_serde! {
            const _: () = { #(use #paths as _;)* };
            const _: () = {
                use #walkon::__private::save::{self, Complete as _};
                #plan #serialize #deserialize
            };
        }
    }
}

fn serialize(saved: &Saved) -> TokenStream {
    let generics = bounded(saved.generics, quote!(save::Serialize));
    let (parameters, _, bounds) = generics.split_for_impl();
    let (ty, body) = (saved.ty, (saved.write)());
    quote! {
        #[automatically_derived]
        impl #parameters save::Serialize for #ty #bounds {
            fn serialize<WalkonSerializer: save::Serializer>(&self, serializer: WalkonSerializer)
                -> ::core::result::Result<WalkonSerializer::Ok, WalkonSerializer::Error> { #body }
        }
    }
}

fn deserialize(saved: &Saved) -> TokenStream {
    let mut generics = bounded(saved.generics, quote!(save::Deserialize<'de>));
    generics.params.insert(0, parse_quote!('de));
    let (parameters, _, bounds) = generics.split_for_impl();
    let (ty, Loader { missing, load, load_over, complete }) = (saved.ty, (saved.load)());
    let reader = quote!(WalkonDeserializer: save::Deserializer<'de>);
    let inputs = quote!(deserializer: WalkonDeserializer, repairs: &mut save::Repairs);
    let result = |ok| quote!(::core::result::Result<#ok, WalkonDeserializer::Error>);
    let (value, both, gaps) =
        (result(quote!(Self)), result(quote!((Self, #missing))), result(missing.clone()));
    let load_over = load_over.map(|body| {
        let (own, _, own_bounds) = saved.generics.split_for_impl();
        let types = saved.generics.type_params().map(|parameter| &parameter.ident);
        quote! {
            impl #own #ty #own_bounds {
                fn __load<'de, #reader>(&mut self, #inputs) -> #gaps where #(#types: save::Deserialize<'de>),* { #body }
            }
        }
    });
    let complete =
        complete.map(|body| quote!(fn complete(&mut self, spawned: Self, missing: &#missing) { #body }));
    let allows = saved.attributes.allows();
    quote! {
        #load_over

        #[automatically_derived]
        impl #parameters save::Load<'de> for #ty #bounds {
            type Missing = #missing;
            #allows
            fn load<#reader>(#inputs) -> #both { #load }
            #complete
        }

        #[automatically_derived]
        impl #parameters save::Deserialize<'de> for #ty #bounds {
            fn deserialize<#reader>(deserializer: WalkonDeserializer) -> #value { save::strictly(deserializer) }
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

/// `readers`, followed by one for the stored events of type `event` that a patch has left no place for.
pub fn and_dropped_events(readers: &TokenStream, event: &TokenStream) -> TokenStream {
    quote!((#readers, save::EventProbe::<#event>::NEW.dropped()))
}

/// A slice of `name` and its former names.
pub fn names(name: &Ident, was: &[Ident]) -> TokenStream {
    let names = [name].into_iter().chain(was).map(plain);
    quote!(&[#(#names),*])
}
