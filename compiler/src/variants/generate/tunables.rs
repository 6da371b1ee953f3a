//! The table of what a tuning can change.
//!
//! ```text
//! &[Tunable { names: &["ears"], variant: &[], choice: "", docs: "", kind: TunableKind::Chance(Some(0.9)) }]
//! ```

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::unit::Unit;
use crate::syntax::duration;
use crate::syntax::emit::option;
use crate::syntax::lists::List;
use crate::syntax::tokens::generated_at;
use crate::variants::declaration::{Component, Field};
use crate::variants::formula::{Distribution, Formula, Name, Piece};
use crate::variants::tunables::{Kind, Owner, Tunable};

pub fn table(unit: &Unit) -> TokenStream {
    let support = &unit.support;
    let rows = unit.tunables.mapped(&|Tunable { scope, site, kind }| {
        let gene = site.map(|site| unit.npc.genes.name(site));
        let alias = gene.filter(|gene| *gene != scope.names[0]);
        let (names, variant) = (&scope.names, scope.variant.map_or(Vec::new(), Name::spellings));
        let choice = if let Kind::Weight(_, choice) = kind { choice } else { "" };
        let (docs, kind) = (&scope.docs, kind_of(unit, kind));
        quote!(#support::Tunable {
            names: &[#(#names,)* #alias],
            variant: &[#(#variant),*],
            choice: #choice,
            docs: #docs,
            kind: #support::TunableKind::#kind,
        })
    });
    quote!(&[#(#rows),*])
}

fn kind_of(unit: &Unit, kind: &Kind) -> TokenStream {
    let support = &unit.support;
    match *kind {
        Kind::Range(range, owner) => {
            let (scalar, inclusive) = (scalar(unit, owner), range.inclusive);
            let low = option(amount(unit, &range.low));
            let high = option(amount(unit, &range.high).map(|high| quote!((#high, #inclusive))));
            let shape = shape(&range.distribution);
            let shape = option(Some(quote!(#support::Shape::#shape)));
            quote!(Range(#scalar, #support::RangeSetting { low: #low, high: #high, shape: #shape }))
        }
        Kind::Formula(formula, ty) => match (scalar(unit, Owner::Param(ty)), amount(unit, formula)) {
            (scalar, Some(amount)) => quote!(Constant(#scalar, #amount)),
            (_, None) => quote!(Computed),
        },
        Kind::Fixed => quote!(Computed),
        Kind::Chance(formula) => call(quote!(Chance), &[formula]),
        Kind::Weight(formula, _) => call(quote!(Weight), &[formula]),
    }
}

pub fn scalar(unit: &Unit, owner: Owner) -> TokenStream {
    let Unit { walkon, support, .. } = unit;
    match owner {
        Owner::Param(ty) => quote!(|| #support::Typed::<#ty>(::core::marker::PhantomData).scalar()),
        Owner::Field(Component { ty, .. }, Field { ident, .. }) => {
            let field = quote_spanned! {generated_at(ty.span())=>
                |component| &mut <#ty as #walkon::Machine>::data_mut(component).#ident
            };
            quote!(|| #support::Typed::of_field(#field).scalar())
        }
    }
}

fn amount(unit: &Unit, formula: &Formula) -> Option<TokenStream> {
    let support = &unit.support;
    if let [Piece::Duration(value, span)] = formula.pieces[..] {
        let time = duration::expression(value, span);
        return Some(quote!(#support::Amount::Time(#time)));
    }
    literal(formula).map(|real| quote!(#support::Amount::Real(#real)))
}

fn shape(distribution: &Distribution) -> TokenStream {
    match distribution {
        Distribution::Uniform => quote!(Uniform),
        Distribution::Normal { mean, sd } => call(quote!(Normal), &[mean, sd]),
        Distribution::Triangular { mode } => call(quote!(Triangular), &[mode]),
        Distribution::LogUniform => quote!(LogUniform),
        Distribution::Custom(_) => quote!(Custom),
    }
}

/// Generates `name(..)` with `Some(value)` for each argument that is a literal, and `None` for the others.
fn call(name: TokenStream, arguments: &[&Formula]) -> TokenStream {
    let arguments = arguments.mapped(&|formula| option(literal(formula).map(|real| quote!(#real))));
    quote!(#name(#(#arguments),*))
}

/// The value of `formula` if it is a finite literal. An `f32` literal is rounded as it would be in a spawn.
fn literal(formula: &Formula) -> Option<f64> {
    let is_single =
        matches!(formula.pieces.last(), Some(Piece::Token(last)) if last.to_string().ends_with("f32"));
    let value = formula.constant().map(|value| if is_single { f64::from(value as f32) } else { value });
    value.filter(|value| value.is_finite())
}
