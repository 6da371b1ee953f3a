//! Builds the function of a `claim`. One function serves every request that the machine makes of the pool:
//!
//! ```text
//! let mut search = Search::new(request, cx.me, true);
//! loop {
//!     let key = match search.step(&mut cx.beds) { Continue(key) => key, Break(found) => break found };
//!     let (bed, cx) = (&key, &*cx);
//!     if cx.can_reach(bed.at) { search.offer(-cx.distance(bed.at)); }
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use walkon_model::{Call, Input, Kind, ROOT, StateId};

use super::code::{Draft, condition, rewrite};
use super::resolver::Resolver;
use crate::chart::rust::Output;
use crate::chart::tree::{self, Claim, FieldValue};
use crate::syntax::host::in_editor;
use crate::syntax::quotation::quotation;
use crate::syntax::tokens::{Append, generated_at, mentions, plain};

/// Reports the claims that cannot stand in the state `id`, and leaves their names as plain data.
pub fn refuse_misplaced(resolver: &mut Resolver, id: StateId, written: &mut tree::State) {
    let (state, name) = (&resolver.chart[id], &resolver.chart[id].name);
    let message = if id == ROOT {
        format!(
            "a chart has no `claim` of its own: put it on the state that uses the chart, as in `state S = {name} {{ .. }}`"
        )
    } else if state.kind == Kind::Final && state.parent == Some(ROOT) {
        format!(
            "`{name}` finishes the chart, which gives every place back: move this `claim` to a state before it"
        )
    } else {
        return;
    };
    refuse(resolver, written, &message);
}

/// Reports every claim in `written` with `message`, and leaves their names as plain data.
pub fn refuse(resolver: &mut Resolver, written: &mut tree::State, message: &str) {
    written.transitions.retain(|clause| clause.claim.is_none());
    for field in &mut written.fields {
        if matches!(field.value, FieldValue::Claim) {
            let error = syn::Error::new(field.name.span(), message);
            field.value = FieldValue::Expression(resolver.diagnostics.unknown_value(error));
        }
    }
}

pub fn function(resolver: &mut Resolver, mut draft: Draft, claim: &Claim) -> Call {
    let (Claim { name, pool, owner, filter, score, text }, walkon) = (claim, resolver.walkon);
    let (private, mut ty) = (quote!(#walkon::__private), None);
    for &store in resolver.chart.stores_of(draft.state) {
        let store = &resolver.chart[store];
        ty = ty.or(store.position(&plain(name)).and_then(|index| store.fields[index].ty));
    }
    draft.input = Some((Input::Request, format_ident!("request")));
    let (lent, owner_value) =
        (rewrite(resolver, &mut draft, &pool.tokens), rewrite(resolver, &mut draft, &owner.tokens));
    let lent = quote_spanned!(generated_at(pool.span)=> &mut #lent);
    let mut amount = quote!(0.0);
    let test = filter.as_ref().map(|filter| condition(resolver, &mut draft, &filter.tokens));
    if let Some(score) = score {
        let value = rewrite(resolver, &mut draft, &score.tokens);
        amount = quote_spanned!(generated_at(score.span)=> #private::Number::to_f64(#value));
    }
    let mut judge = quote!(search.offer(#amount););
    if let Some(test) = test {
        judge = quote!(let is_wanted: ::core::primitive::bool = #test; if is_wanted { #judge });
    }
    let mut locals = TokenStream::new();
    if mentions(judge.clone(), name) {
        locals.add(quote!(let #name = &key; let _ = #name;));
    }
    if let Some(context) = resolver.header.context.as_ref().map(|context| &context.name) {
        locals.add(if in_editor() { quote!() } else { quote!(let #context = &*#context; let _ = #context;) });
    }
    let has_score = score.is_some();
    let body = quote! {
        let mut search = #private::Search::new(request, #owner_value, #has_score);
        loop {
            let key = match search.step(#lent) {
                ::core::ops::ControlFlow::Continue(key) => key,
                ::core::ops::ControlFlow::Break(found) => break found,
            };
            #locals #judge
        }
    };
    let mut call = draft.finish(resolver, Output::Key(ty), body);
    // The function changes the pool, although the user's code in it only reads.
    call.mutates = true;
    resolver.rust.functions.last_mut().into_iter().for_each(|function| function.mutates = true);
    call.text = Some(quotation(text.clone()).into());
    call
}
