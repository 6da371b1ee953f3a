//! `export!`, which lists a library's types for the C interface:
//!
//! ```text
//! static __LIBRARY: Library = Library::new("guards", &[{ struct __Exported; impl Exported for __Exported { .. } Kind::of::<__Exported>() }]);
//! #[unsafe(no_mangle)] extern "C" fn walkon_create(kind: u64, crowd: Option<&mut u64>) -> Status { __LIBRARY.create(kind, crowd) }
//! ```

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Path, Token, Type, braced};

use crate::shared::{docs, private};

pub struct Exports(Vec<Export>);

/// A closure's parameters, and its body.
type Closure = (Vec<Ident>, TokenStream);

struct Export {
    attributes: Vec<Attribute>,
    /// `npc` or `chart`.
    keyword: Ident,
    machine: Path,
    senses: Type,
    shared: Option<Type>,
    context: Option<Closure>,
    release: Option<Closure>,
    params: Vec<(Vec<Attribute>, Ident)>,
}

impl Parse for Exports {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut exports = vec![input.parse()?];
        while !input.is_empty() {
            exports.push(input.parse()?);
        }
        Ok(Self(exports))
    }
}

impl Parse for Export {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (attributes, start) = (input.call(Attribute::parse_outer)?, input.span());
        let keyword = input.parse::<Ident>().ok().filter(|word| word == "npc" || word == "chart");
        let keyword =
            keyword.ok_or_else(|| Error::new(start, "expected `npc NAME { .. }` or `chart NAME { .. }`"))?;
        let (machine, body): (Path, _);
        machine = input.parse()?;
        braced!(body in input);
        let (mut senses, mut shared, mut context, mut release) = (None, None, None, None);
        let (mut params, mut seen) = (Vec::new(), Vec::new());
        while !body.is_empty() {
            let word: Ident = body.parse()?;
            if seen.contains(&word) {
                return Err(Error::new(word.span(), format!("`{word}` is given twice")));
            }
            match word.to_string().as_str() {
                "senses" => senses = Some(body.parse()?),
                "shared" => shared = Some(body.parse()?),
                "context" => {
                    let usage = "expected `|key, senses, shared| CONTEXT`, with `_` for any that is unused";
                    context = Some(closure(&body, 3, usage)?);
                }
                "release" => {
                    release = Some(closure(&body, 1, "expected `|shared| shared.POOL.release_everyone()`")?);
                }
                "params" => params = names(&body)?,
                _ => {
                    return Err(Error::new(
                        word.span(),
                        "expected `senses`, `shared`, `context`, `release` or `params`",
                    ));
                }
            }
            if word != "params" {
                body.parse::<Token![;]>()?;
            }
            seen.push(word);
        }
        let senses = senses
            .ok_or_else(|| Error::new_spanned(&machine, "say what the host passes in: add `senses TYPE;`"))?;
        if let (Some(shared), None) = (&shared, &context) {
            return Err(Error::new_spanned(
                shared,
                "only a context can lend this: add `context |key, senses, shared| ..;`",
            ));
        }
        Ok(Self { attributes, keyword, machine, senses, shared, context, release, params })
    }
}

fn closure(input: ParseStream, parameter_count: usize, usage: &str) -> syn::Result<Closure> {
    let usage = |error: Error| Error::new(error.span(), usage);
    let mut parameters = Vec::new();
    input.parse::<Token![|]>().map_err(usage)?;
    for is_last in (1..=parameter_count).map(|number| number == parameter_count) {
        parameters.push(input.call(Ident::parse_any).map_err(usage)?);
        if is_last { input.parse::<Token![|]>().map(drop) } else { input.parse::<Token![,]>().map(drop) }
            .map_err(usage)?;
    }
    let mut body = vec![input.parse::<TokenTree>()?];
    while !input.is_empty() && !input.peek(Token![;]) {
        body.push(input.parse()?);
    }
    Ok((parameters, body.into_iter().collect()))
}

fn names(input: ParseStream) -> syn::Result<Vec<(Vec<Attribute>, Ident)>> {
    let list;
    braced!(list in input);
    let name = |input: ParseStream| Ok((input.call(Attribute::parse_outer)?, input.parse()?));
    Ok(list.parse_terminated(name, Token![,])?.into_iter().collect())
}

pub fn expand(Exports(exports): &Exports) -> TokenStream {
    let (private, kinds) = (private(), exports.iter().map(kind));
    quote! {
        const _: () = {
            static __LIBRARY: #private::Library = #private::Library::new(::core::env!("CARGO_CRATE_NAME"), &[#(#kinds),*]);

            #[unsafe(no_mangle)]
            extern "C" fn walkon_schema() -> *const ::core::ffi::c_char {
                __LIBRARY.schema().as_ptr()
            }

            #[unsafe(no_mangle)]
            extern "C" fn walkon_create(
                kind: ::core::primitive::u64,
                crowd: ::core::option::Option<&mut ::core::primitive::u64>,
            ) -> #private::Status {
                __LIBRARY.create(kind, crowd)
            }
        };
    }
}

fn kind(export: &Export) -> TokenStream {
    let Export { attributes, keyword, machine, senses, shared, context, release, params } = export;
    let (private, own_docs) = (private(), docs(attributes));
    let name = machine.segments.last().map(|last| last.ident.unraw().to_string());
    let origin = Ident::new(if keyword == "npc" { "FromNpc" } else { "FromChart" }, machine.span());
    let shared = shared.as_ref().map_or(quote!(()), |ty| quote!(#ty));
    let (parameters, context) = match context {
        Some((parameters, body)) => (quote!(#(#parameters),*), quote_spanned!(body.span()=> &mut { #body })),
        None => {
            let local = Ident::new("senses", Span::call_site().located_at(senses.span()));
            (quote!(_, #local, _), quote!(#local))
        }
    };
    let release =
        release.as_ref().map_or(quote!(None), |(shared, body)| quote!(Some(|#(#shared)*| { #body; })));
    let params = params.iter().map(|(attributes, field)| {
        let (name, docs) = (field.unraw().to_string(), docs(attributes));
        quote_spanned!(field.span()=> __visit.param(#name, #docs, |data| &data.#field);)
    });
    quote! {{
        struct __Exported;

        impl #private::Exported for __Exported {
            const NAME: &'static ::core::primitive::str = #name;
            const DOCS: &'static ::core::primitive::str = #own_docs;
            const RELEASE: ::core::option::Option<fn(&mut #shared)> = ::core::option::Option::#release;
            type Machine = #machine;
            type Origin = #private::#origin;
            type Senses = #senses;
            type Shared = #shared;

            #[inline(always)]
            fn play(__lent: #private::Lent<'_, Self>, __turn: #private::Turn<'_, #machine>) -> #private::Played {
                let (#parameters) = __lent;
                __turn.play(#context)
            }

            fn stop(
                __lent: #private::Lent<'_, Self>,
                __crowd: &mut #private::Crowd<#machine>,
                __outcome: &mut #private::Outcome<<#machine as #private::Machine>::Event>,
            ) {
                let __key = __lent.0;
                let (#parameters) = __lent;
                __crowd.stop_and_remove(__key, #context, __outcome);
            }

            fn reclaim(__lent: #private::Lent<'_, Self>, __member: &mut #machine) -> ::core::primitive::bool {
                let (#parameters) = __lent;
                #private::Step::reclaim(__member, #context)
            }

            fn params(__visit: &mut impl #private::Params<<#machine as #private::Machine>::Data>) {
                #(#params)*
            }
        }

        #private::Kind::of::<__Exported>()
    }}
}
