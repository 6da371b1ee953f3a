//! The table from which the runtime works out the wiring report.
//!
//! ```text
//! const COMPOSITION: Composition = Composition {
//!     variants: &["Scout"],
//!     fillings: &[Filling { slot: "eyes", occupants: &[Occupant::of::<Eyes>("Eyes", Links::DIRECT)], .. }],
//!     ..
//! };
//! ```

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::mapping::{mapping_path, variant_of};
use super::unit::Unit;
use crate::syntax::emit::option;
use crate::syntax::lists::List;
use crate::syntax::tokens::{generated_at, plain};
use crate::variants::formula::{Formula, Piece};
use crate::variants::outline::{Row, rows};

/// `Npc::COMPOSITION`.
pub fn composition(unit: &Unit) -> TokenStream {
    let Unit { npc, support, .. } = unit;
    let (mut fillings, mut tests) = (Vec::new(), Vec::new());
    for row in &rows(npc) {
        fillings.push(filling_row(unit, row, &mut tests));
    }
    let variants = npc.variants.mapped(&|variant| &variant.name.text);
    let (inputs, outputs) = (npc.header.inputs.mapped(&plain), npc.header.outputs.mapped(&plain));
    quote! {
        const COMPOSITION: #support::Composition = #support::Composition {
            variants: &[#(#variants),*],
            inputs: &[#(#inputs),*],
            outputs: &[#(#outputs),*],
            fillings: &[#(#fillings),*],
        };
    }
}

/// `Machine::VOCABULARY`, if the NPC declares `inputs` or `outputs`. The code also makes rustc check their names.
pub fn vocabulary(unit: &Unit) -> Option<TokenStream> {
    let (walkon, header) = (unit.walkon, &unit.npc.header);
    let mut named = header.inputs.mapped(&|name| variant_of("__Event", name));
    named.append(&mut header.outputs.mapped(&|name| variant_of("__Event", name)));
    let events = header.events.as_ref().filter(|_| !named.is_empty())?;
    let (inputs, outputs) = (header.inputs.mapped(&plain), header.outputs.mapped(&plain));
    Some(quote! {
        const VOCABULARY: #walkon::Vocabulary = {
            type __Event = #events;
            let _ = |event: &__Event| [#(::core::matches!(event, #named { .. })),*];
            #walkon::Vocabulary::NONE.hearing(&[#(#inputs),*]).emitting(&[#(#outputs),*])
        };
    })
}

fn filling_row(unit: &Unit, row: &Row, tests: &mut Vec<String>) -> TokenStream {
    let (Row { slot, variants, filling, may_be_empty, .. }, support) = (row, &unit.support);
    let mut occupants = Vec::new();
    for (kind, ty) in &row.kinds {
        let mapping = slot.mapping_of(kind, variants[0]).and_then(|via| mapping_path(unit, via));
        let links = mapping.map_or_else(|| quote!(#support::Links::DIRECT), |path| quote!(#path.links));
        let name = plain(kind);
        occupants
            .push(quote_spanned!(generated_at(ty.span())=> #support::Occupant::of::<#ty>(#name, #links)));
    }

    let condition = filling.and_then(|filling| filling.condition.as_ref());
    let is_fixed = slot.later.components.is_empty() && !slot.later.may_be_empty;
    let condition =
        option(condition.filter(|_| is_fixed).and_then(|condition| shared_test(condition, tests)));
    let (name, variants) = (&slot.heading.name.text, variants.mapped(&|variant| variant.0));
    quote! {
        #support::Filling {
            slot: #name,
            variants: &[#(#variants),*],
            occupants: &[#(#occupants),*],
            may_be_empty: #may_be_empty,
            condition: #condition,
        }
    }
}

/// Returns the index of `condition` in `tests`, adding it if it is new, and the result for which the slot is filled.
/// `x` and `!x` share an index, so the wiring report can tell that they exclude each other.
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

/// The text of `pieces`, or `None` if they draw at random, since two draws that are spelt alike still differ.
fn spelling(pieces: &[Piece]) -> Option<String> {
    let mut text = String::new();
    for piece in pieces {
        text += &match piece {
            Piece::Token(token) => format!("{token} "),
            Piece::Variable(name) => format!("{name} "),
            Piece::Duration(duration, _) => format!("{duration:?} "),
            Piece::Group(delimiter, inner) => format!("{delimiter:?}({}) ", spelling(&inner.pieces)?),
            Piece::Chance { .. } | Piece::OneOf(_) => return None,
        };
    }
    Some(text)
}
