//! The table from which the runtime works out the wiring report.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::mapping::variant_of;
use super::{Generator, option};
use crate::syntax::tokens::{generated_at, plain, same_name};
use crate::variants::declaration::{Candidates, Filling};
use crate::variants::formula::{Formula, Piece};
use crate::variants::model::{Slot, VariantId};

impl Generator<'_> {
    /// `Npc::CIRCUIT`.
    pub(super) fn circuit(&self) -> TokenStream {
        let Self { npc, support, .. } = self;
        let (mut sockets, mut tests) = (Vec::new(), Vec::new());
        for slot in &npc.slots {
            // The variants that leave a slot alone share one socket.
            let (edited, unedited): (Vec<_>, Vec<_>) =
                npc.variant_ids().partition(|&variant| slot.filling.override_in(variant).is_some());
            let groups = edited.chunks(1).chain((!unedited.is_empty()).then_some(&unedited[..]));
            sockets.extend(groups.map(|variants| self.socket(slot, variants, &mut tests)));
        }
        let variants = npc.variants.iter().map(|variant| &variant.name.text);
        let (inputs, outputs) = (npc.header.inputs.iter().map(plain), npc.header.outputs.iter().map(plain));
        quote! {
            const CIRCUIT: #support::Circuit = #support::Circuit {
                variants: &[#(#variants),*],
                inputs: &[#(#inputs),*],
                outputs: &[#(#outputs),*],
                sockets: &[#(#sockets),*],
            };
        }
    }

    /// `Machine::VOCABULARY`, if the NPC names the game's events. It has rustc check the names.
    pub(super) fn vocabulary(&self) -> Option<TokenStream> {
        let (walkon, header) = (self.walkon, &self.npc.header);
        let named: Vec<_> =
            header.inputs.iter().chain(&header.outputs).map(|name| variant_of("__Event", name)).collect();
        let events = header.events.as_ref().filter(|_| !named.is_empty())?;
        let (inputs, outputs) = (header.inputs.iter().map(plain), header.outputs.iter().map(plain));
        Some(quote! {
            const VOCABULARY: #walkon::Vocabulary = {
                type __Event = #events;
                let _ = |event: &__Event| [#(::core::matches!(event, #named { .. })),*];
                #walkon::Vocabulary::NONE.hearing(&[#(#inputs),*]).emitting(&[#(#outputs),*])
            };
        })
    }

    fn socket(&self, slot: &Slot, variants: &[VariantId], tests: &mut Vec<String>) -> TokenStream {
        let support = &self.support;
        let filling = slot.filling.get(variants[0]).as_ref();
        let drawn = filling.into_iter().flat_map(|Filling { candidates, .. }| match candidates {
            Candidates::One(component) => vec![component],
            Candidates::OneOf(choice) => {
                let possible = choice.alternatives.iter().filter(|each| each.weight.constant() != Some(0.0));
                possible.map(|each| &each.outcome).collect()
            }
        });
        let possible: Vec<_> = drawn.chain(&slot.later.components).map(|component| &component.name).collect();
        let plugs =
            slot.kinds.iter().filter(|(kind, _)| possible.iter().any(|name| same_name(name, kind))).map(
                |(kind, ty)| {
                    let mapping = slot.mapping_of(kind, variants[0]).and_then(|via| self.mapping_path(via));
                    let links =
                        mapping.map_or_else(|| quote!(#support::Links::DIRECT), |path| quote!(#path.links));
                    let name = plain(kind);
                    quote_spanned!(generated_at(ty.span())=> #support::Plug::of::<#ty>(#name, #links))
                },
            );

        let condition = filling.and_then(|filling| filling.condition.as_ref());
        let may_be_empty = filling.is_none() || condition.is_some() || slot.later.may_be_empty;
        let is_fixed = slot.later.components.is_empty() && !slot.later.may_be_empty;
        let condition =
            option(condition.filter(|_| is_fixed).and_then(|condition| shared_test(condition, tests)));
        let (name, variants) = (&slot.heading.name.text, variants.iter().map(|variant| variant.0));
        quote! {
            #support::Socket {
                slot: #name,
                variants: &[#(#variants),*],
                plugs: &[#(#plugs),*],
                may_be_empty: #may_be_empty,
                condition: #condition,
            }
        }
    }
}

/// The number among `tests` of what `condition` tests, and the result that it wants.
fn shared_test(condition: &Formula, tests: &mut Vec<String>) -> Option<TokenStream> {
    let is_not = |piece: &Piece| matches!(piece, Piece::Token(token) if token.to_string() == "!");
    let (pieces, result) = match &condition.pieces[..] {
        [not, Piece::Group(_, inner)] if is_not(not) => (&inner.pieces[..], false),
        [not, Piece::Variable(_)] if is_not(not) => (&condition.pieces[1..], false),
        pieces => (pieces, true),
    };
    let text = spelling(pieces)?;
    let number = tests.iter().position(|known| *known == text).unwrap_or_else(|| {
        tests.push(text);
        tests.len() - 1
    });
    Some(quote!((#number, #result)))
}

/// `None` if they draw, since two draws that are spelt alike still differ.
fn spelling(pieces: &[Piece]) -> Option<String> {
    let each = pieces.iter().map(|piece| match piece {
        Piece::Token(token) => Some(format!("{token} ")),
        Piece::Variable(name) => Some(format!("{name} ")),
        Piece::Duration(duration, _) => Some(format!("{duration:?} ")),
        Piece::Group(delimiter, inner) => Some(format!("{delimiter:?}({}) ", spelling(&inner.pieces)?)),
        Piece::Chance { .. } | Piece::OneOf(_) => None,
    });
    each.collect()
}
