//! Makes the number literals in draws reloadable: in a build that can reload, each is looked up at run time.
//!
//! ```text
//! Interval::<f32>::inclusive(typed::<Guard, _>(0, 8.0), typed::<Guard, _>(1, 12.0))
//! fn __numbers() -> &'static Numbers {
//!     static RELOADED: Reloaded = Reloaded::new();
//!     RELOADED.numbers::<Self>("game::Guard", "..", &[Literal { row: 9, role: Role::Low(0), scalar: Some(..) }, ..])
//! }
//! ```

use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::Lit;

use super::tunables::scalar;
use super::unit::Unit;
use crate::syntax::lists::List;
use crate::syntax::tokens::{generated, plain};
use crate::variants::declaration::Count;
use crate::variants::formula::{Distribution, Formula, Piece, Value};
use crate::variants::source::{self, Row};
use crate::variants::tunables::{Kind, Owner};

/// A formula that is one literal, which a reload can change.
pub struct Literal<'a> {
    formula: &'a Formula,
    /// The index of the literal's token among the rows of the NPC's source.
    row: usize,
    /// A variant of the runtime's `Role`.
    role: TokenStream,
    /// A closure that describes the literal's type. `None` if any number is accepted, as for a weight.
    scalar: Option<TokenStream>,
}

pub fn literals<'a>(unit: &Unit<'a>, rows: &[Row]) -> Vec<Literal<'a>> {
    let (npc, mut literals) = (unit.npc, Vec::new());
    let mut add = |formula: &'a Formula, role: TokenStream, scalar: Option<TokenStream>| {
        let span = match formula.pieces.last() {
            Some(Piece::Duration(_, span)) => *span,
            Some(Piece::Token(token)) => token.span(),
            _ => return,
        };
        // An implicit weight has no token, so it is found by the span of its variant's name.
        let row = source::number_at(rows, span).or_else(|| source::number_at(rows, formula.span));
        if let (Some(_), Some(row)) = (formula.constant(), row) {
            let scalar = scalar.or_else(|| suffix(formula).map(|ty| scalar_of(unit, &ty)));
            literals.push(Literal { formula, row, role, scalar });
        }
    };
    for (at, tunable) in unit.tunables.iter().enumerate() {
        match tunable.kind {
            Kind::Range(range, owner) => {
                add(&range.low, quote!(Low(#at)), Some(scalar(unit, owner)));
                add(&range.high, quote!(High(#at)), Some(scalar(unit, owner)));
                if let Distribution::Normal { mean, sd } = &range.distribution {
                    add(mean, quote!(Centre(#at)), None);
                    add(sd, quote!(Deviation(#at)), None);
                } else if let Distribution::Triangular { mode } = &range.distribution {
                    add(mode, quote!(Centre(#at)), None);
                }
            }
            Kind::Formula(value, ty) => add(value, quote!(Value(#at)), Some(scalar(unit, Owner::Param(ty)))),
            Kind::Chance(odds) | Kind::Weight(odds, _) => add(odds, quote!(Odds(#at)), None),
            Kind::Fixed => {}
        }
    }
    for param in &npc.params {
        if let Value::Given(Some(default)) = &param.value.base {
            add(default, quote!(Untuned), Some(scalar(unit, Owner::Param(&param.ty))));
        }
    }
    for slot in &npc.slots {
        for component in slot.spawned_components() {
            for field in &component.fields {
                if let Value::Formula(value) = &field.value {
                    add(value, quote!(Untuned), Some(scalar(unit, Owner::Field(component, field))));
                }
            }
        }
    }
    for (at, count) in npc.counts.iter().enumerate() {
        let whole = || Some(scalar_of(unit, &format_ident!("usize")));
        match count {
            Some(Count { low, high: Some(high), inclusive }) => {
                add(low, quote!(Fewest(#at)), whole());
                add(high, quote!(Most(#at, #inclusive)), whole());
            }
            Some(Count { low, .. }) => add(low, quote!(Exactly(#at)), whole()),
            None => {}
        }
    }
    literals
}

/// The type that a literal such as `3_u8` names.
fn suffix(formula: &Formula) -> Option<syn::Ident> {
    let Some(Piece::Token(TokenTree::Literal(literal))) = formula.pieces.last() else { return None };
    let literal = Lit::new(literal.clone());
    (!literal.suffix().is_empty()).then(|| format_ident!("{}", literal.suffix()))
}

fn scalar_of(unit: &Unit, primitive: &syn::Ident) -> TokenStream {
    let support = &unit.support;
    quote!(|| #support::Typed::<::core::primitive::#primitive>(::core::marker::PhantomData).scalar())
}

/// Wraps `code`, the expression for `formula`, so that a reload can replace its value if it is a literal.
pub fn typed(unit: &Unit, formula: &Formula, code: TokenStream) -> TokenStream {
    look_up(unit, formula, true, code)
}

/// Like `typed`, where `code` has converted the formula to an `f64`.
pub fn real(unit: &Unit, formula: &Formula, code: TokenStream) -> TokenStream {
    look_up(unit, formula, false, code)
}

fn look_up(unit: &Unit, formula: &Formula, is_typed: bool, code: TokenStream) -> TokenStream {
    let is_it = |each: &Literal| std::ptr::eq(each.formula, formula) && each.scalar.is_some() == is_typed;
    let Some(index) = unit.literals.iter().position(is_it) else { return code };
    let (support, name) = (&unit.support, generated(unit.name));
    quote!(#support::reloaded::<#name, _>(#index, #code))
}

/// `Npc::__numbers`.
pub fn numbers(unit: &Unit) -> Option<TokenStream> {
    let (support, name, text) = (&unit.support, plain(unit.name), source::text(unit.source?));
    let literals = unit.literals.mapped(&|Literal { row, role, scalar, .. }| {
        let scalar = crate::syntax::emit::option(scalar.clone());
        quote!(#support::Literal { row: #row, role: #support::Role::#role, scalar: #scalar })
    });
    Some(quote! {
        fn __numbers() -> &'static #support::Numbers {
            static __RELOADED: #support::Reloaded = #support::Reloaded::new();
            __RELOADED.numbers::<Self>(
                ::core::concat!(::core::module_path!(), "::", #name),
                #text,
                const { &[#(#literals),*] },
            )
        }
    })
}
