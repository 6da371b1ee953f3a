//! The hidden functions that hold the user's Rust. Each takes what it uses, in the order in which a
//! call passes it:
//!
//! ```text
//! #[doc(hidden)]
//! #[inline]
//! pub fn __guard_Shut_3e9a01c7(house: &House, self_knocks: &u32) -> bool { house.is_open() && (*self_knocks) > 2 }
//! ```

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use walkon_model::{Input, TypeId};

use super::closures::{Signature, return_closure};
use crate::chart::generate::unit::Unit;
use crate::chart::names::elapsed_variable;
use crate::chart::rust::{Function, Output, Parameter, Rust};
use crate::chart::tree::macro_usage;
use crate::syntax::cursor::{Cursor, is_keyword};
use crate::syntax::emit::int;
use crate::syntax::table::Taken;
use crate::syntax::tokens::{Append, generated, generated_at, is_punct};

pub const CLIPPY_MAX_ARGUMENTS: usize = 7;

pub fn functions(unit: &Unit) -> TokenStream {
    let mut items = TokenStream::new();
    for function in &unit.rust.functions {
        let Function { name, allows, body, .. } = function;
        let (mut generics, mut use_context) = (TokenStream::new(), TokenStream::new());
        if let Some(context) = unit.header.context.as_ref().filter(|_| function.has_context) {
            let name = &context.name;
            (generics, use_context) = (context.ty.generics(), quote!(let _ = #name;));
        }
        let (output, hints) = (output_type(unit.rust, function), hints(body));
        let mut parts =
            Signature { generics, parameters: parameters(unit, function), output, body: body.clone() };
        if let Some(closure) = &function.closure {
            return_closure(unit, function, closure, parameters(unit, &closure.signature), &mut parts);
        }
        let Signature { generics, parameters, output, body } = parts;
        let signature = quote!(#(#parameters),*);
        let mut body = quote!(#hints #use_context #body);
        if let [first, ..] = &function.bare_data[..] {
            // rustc suggests `self.pour` for a bare `pour` in a method whose `Self` has such a field.
            let (receiver, mut fields, mut arguments) =
                (Ident::new("self", first.span()), Vec::new(), TokenStream::new());
            function.bare_data.iter().for_each(|word| fields.push(generated(word)));
            for parameter in &parameters {
                let name = parameter.clone().into_iter().next();
                arguments.add(quote!(#name,));
            }
            body = quote! {
                struct __Data { #(#fields: ()),* }
                impl __Data { #[inline] fn run<#generics>(&#receiver, #signature) #output { #body } }
                __Data::run(&__Data { #(#fields: ()),* }, #arguments)
            };
        }
        // Only where clippy would object, since an `allow` collides with a user's `forbid`.
        let is_long = parameters.len() + usize::from(!function.bare_data.is_empty()) > CLIPPY_MAX_ARGUMENTS;
        let long = is_long.then(|| quote!(#[allow(clippy::too_many_arguments)]));
        items.add(
            quote!(#allows #long #[doc(hidden)] #[inline] pub fn #name<#generics>(#signature) #output { #body }),
        );
    }
    unit.inherent_impl(items)
}

fn parameters(unit: &Unit, function: &Function) -> Vec<TokenStream> {
    let (Unit { private, event, .. }, mut parameters) = (unit, Vec::new());
    let borrow = |is_mutable: bool| if is_mutable { quote!(&mut) } else { quote!(&) };
    if let Some(context) = unit.header.context.as_ref().filter(|_| function.has_context) {
        let (name, borrow, ty) = (&context.name, borrow(function.mutates), &context.ty.ty);
        parameters.push(quote!(#name: #borrow #private::Same<#ty>));
    }
    match &function.input {
        Some((Input::Event, name)) => parameters.push(quote!(#name: &#event)),
        Some((Input::Dt, name)) => parameters.push(quote!(#name: ::core::time::Duration)),
        Some((Input::Request, name)) => {
            parameters.push(request_parameter(unit.rust, function, name, private))
        }
        Some((Input::None | Input::Bindings(_), _)) | None => {}
    }
    for Parameter { name, ty, is_store, is_mutable } in &function.data {
        let (borrow, ty) = (borrow(*is_mutable), type_of(unit.rust, *ty));
        parameters.push(if *is_store {
            quote!(#name: #borrow #ty)
        } else {
            quote!(#name: #borrow #private::Same<#ty>)
        });
    }
    for name in &function.tests {
        parameters.push(quote!(#name: ::core::primitive::bool));
    }
    if function.reads_elapsed {
        let name = elapsed_variable(Span::call_site());
        parameters.push(quote!(#name: ::core::time::Duration));
    }
    if function.has_literals {
        parameters.push(quote!(__literals: &[::core::primitive::u64]));
    }
    if function.draws {
        parameters.push(quote!(stream: &mut #private::Stream));
    }
    if function.has_effects {
        parameters.push(quote!(effects: &mut impl #private::Effects<#event>));
    }
    if function.posts {
        parameters.push(quote!(post: &mut impl #private::Post<#event>));
    }
    if function.cancels_deferred {
        parameters.push(quote!(deferred: &mut impl #private::Deferred<#event>));
    }
    parameters
}

/// The parameter through which a claim's function receives its request.
pub fn request_parameter(
    rust: &Rust,
    function: &Function,
    name: &Ident,
    private: &TokenStream,
) -> TokenStream {
    let key = if let Output::Key(ty) = function.output { type_of(rust, ty) } else { None };
    quote!(#name: #private::Request<'_, #key>)
}

pub fn output_type(rust: &Rust, function: &Function) -> TokenStream {
    let span = generated_at(function.span);
    match function.output {
        Output::Nothing => quote!(),
        Output::Bool => quote_spanned!(span=> -> ::core::primitive::bool),
        Output::Duration => quote_spanned!(span=> -> ::core::time::Duration),
        Output::Numbers(count) => {
            let count = int(count);
            quote!(-> ::core::option::Option<[::core::primitive::f64; #count]>)
        }
        Output::Arguments(ty) | Output::Key(ty) => {
            let ty = type_of(rust, ty);
            quote!(-> ::core::option::Option<#ty>)
        }
        Output::Value(ty) => {
            let ty = type_of(rust, ty);
            quote!(-> #ty)
        }
    }
}

fn type_of(rust: &Rust, ty: Option<TypeId>) -> Option<&TokenStream> {
    Some(rust.ty(ty?))
}

/// Declares a dummy macro for each of the chart's macros that `body` calls without the `!`. A real function of that
/// name still resolves, and if there is none rustc suggests adding the `!`.
fn hints(body: &TokenStream) -> TokenStream {
    let (mut input, mut called, mut hints) =
        (Cursor::new(body.clone(), Span::call_site()), Taken::default(), TokenStream::new());
    // Nothing may come ahead of an inner attribute.
    if !input.is_symbol("#!") && find_calls(&mut input, &mut called).is_some() {
        for name in called.keys() {
            let name = Ident::new(name, Span::call_site());
            // The call keeps the macro from being unused.
            hints.add(quote!(macro_rules! #name { () => {} } #name! {}));
        }
    }
    hints
}

/// Returns `None` at an unknown macro, which might expand to a call of a user's macro that a dummy would shadow.
fn find_calls(input: &mut Cursor, called: &mut Taken) -> Option<()> {
    const HARMLESS: &str = "assert assert_eq assert_ne compile_error dbg eprintln format matches panic print println todo unreachable vec write writeln";
    while !input.is_empty() {
        let is_member = is_punct(input.previous(), '.');
        match input.bump()? {
            TokenTree::Group(group) => find_calls(&mut Cursor::inside(&group), called)?,
            TokenTree::Ident(word) if input.is_symbol("!") && !input.is_symbol("!=") => {
                let word = word.to_string();
                if !is_keyword(&word) && !HARMLESS.split(' ').any(|harmless| harmless == word) {
                    return None;
                }
            }
            TokenTree::Ident(word)
                if !is_member
                    && input.is_group(Delimiter::Parenthesis)
                    && macro_usage(&word.to_string()).is_some() =>
            {
                called.add(&word.to_string(), ());
            }
            _ => {}
        }
    }
    Some(())
}
