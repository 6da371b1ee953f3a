//! Loads a chart with parameters. Its machine cannot be built first and then overwritten, so it is built mid-load:
//!
//! ```text
//! let mut restored = read_chart(..)?;
//! let mut chart = Self::new(saved_0_to.take().or(spare_0).ok_or_else(|| lacks_parameter("Walk", "to"))?);
//! chart.positions = restored.positions();
//! ```
//!
//! If a component's save lacks a parameter, the value comes from a stand-in machine until the NPC completes the load.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use walkon_model::CHART_DATA;

use super::data::{is_missing, saved_local};
use crate::chart::generate::fields::{MachineField, backlogs};
use crate::chart::generate::types::tuning::tune_loaded;
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{none, some};
use crate::syntax::saves::{self, pairs};
use crate::syntax::tokens::{Append, is_punct, list, plain, regroup};

/// The parts of a load that differ for a chart with parameters.
pub struct LateMachine {
    /// Declares a local for each backlog.
    pub locals: TokenStream,
    /// The backlogs' locals, as a tree of pairs to deserialise into.
    pub backlogs: TokenStream,
    /// Makes the local `chart`. It reads `stand_in` and what has been read.
    pub make: TokenStream,
}

pub fn late_machine(unit: &Unit) -> Option<LateMachine> {
    let (parameters, save) = (unit.chart[CHART_DATA].parameters(), saves::support(unit.walkon));
    if parameters.is_empty() {
        return None;
    }
    let (mut locals, mut moves, mut places) = (TokenStream::new(), TokenStream::new(), Vec::new());
    for MachineField { name, ty, initial, .. } in &backlogs(unit) {
        let local = format_ident!("stored_{name}");
        locals.add(quote!(let mut #local: #ty = #initial;));
        moves.add(quote!(chart.#name = #local;));
        places.push(quote!(&mut #local));
    }
    let (data, chart_name) = (unit.rust.ty(unit.chart[CHART_DATA].ty), plain(&unit.header.name));
    let [mut missing, mut spares, mut taken, mut nothing, mut values]: [Vec<TokenStream>; 5] =
        Default::default();
    for (index, field) in parameters.iter().enumerate() {
        let (name, spare) = (unit.rust.generated(&field.name), format_ident!("spare_{index}"));
        let (text, is_saved, local) = (field.name.plain(), field.is_saved, saved_local(CHART_DATA, field));
        let saved = if is_saved { quote!(#local.take().or(#spare)) } else { quote!(#spare) };
        values.push(quote! {
            #saved
                .or_else(|| #save::Placeholder::of(|data: &#data| &data.#name).make_if(is_component || !#is_saved))
                .ok_or_else(|| #save::lacks_parameter::<__WalkonDeserializer::Error>(#chart_name, #text, #is_saved))?
        });
        missing.push(is_missing(CHART_DATA, field));
        spares.push(quote!(#spare));
        taken.push(some(quote!(other.data.#name)));
        nothing.push(none());
    }
    let tune = tune_loaded(unit);
    let make = quote! {
        let (#(#spares,)*) = match stand_in.filter(|_| [#(#missing),*].contains(&true)).and_then(|make| make()) {
            ::core::option::Option::Some(other) => (#(#taken,)*),
            ::core::option::Option::None => (#(#nothing,)*),
        };
        let mut chart = Self::new(#(#values),*);
        #tune
        #moves
    };
    Some(LateMachine { locals, backlogs: pairs(&places), make })
}

/// Rewrites `code`, generated for a method, to use the local `chart` in place of `self`.
pub fn on_local(code: TokenStream) -> TokenStream {
    let (tokens, mut output) = (list(code), TokenStream::new());
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => output.add_tree(regroup(group, on_local(group.stream()))),
            // The user's types may be paths that start with `self::`.
            TokenTree::Ident(word) if word == "self" && !is_punct(tokens.get(index + 1), ':') => {
                output.add_tree(Ident::new("chart", word.span()).into());
            }
            _ => output.add_tree(token.clone()),
        }
    }
    output
}
