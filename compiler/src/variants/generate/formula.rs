//! Ranges, chances and choices, as calls on the `draws` of one spawn.
//!
//! ```text
//! draws.uniform::<f32>(Site { gene: 2, tunable: 0 }, Interval::<f32>::inclusive(8.0, 12.0))?
//! match draws.choose("weapon", [(Site { .. }, 1.0), (Site { .. }, 3.0)])? { 0 => bow, _ => club }
//! ```

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;

use super::numbers;
use super::unit::Unit;
use crate::syntax::duration;
use crate::syntax::emit::int;
use crate::syntax::lists::List;
use crate::syntax::table::Table;
use crate::syntax::tokens::{generated_at, group, join};
use crate::variants::formula::{Choice, Distribution, Formula, Piece, Range, Site, Value};
use crate::variants::tunables::Kind;

/// Generates the expression for `value`. If `ty` is given, rustc reports a bound of the wrong type at that bound.
pub fn value(unit: &Unit, value: &Value, ty: Option<&Type>) -> TokenStream {
    match value {
        Value::Range(drawn) => range(unit, drawn, ty),
        Value::Formula(given) => match (constant_tunable(unit, given), formula(unit, given)) {
            (Some(tunable), literal) => quote!(draws.constant::<#ty>(#tunable, #literal)),
            (None, expression) => expression,
        },
        Value::List(_) | Value::Given(_) => {
            unreachable!("only parameters have these, and they are written apart")
        }
    }
}

pub fn formula(unit: &Unit, formula: &Formula) -> TokenStream {
    match &formula.pieces[..] {
        // Clone the parameter, since the NPC also stores it and it may not be `Copy`.
        [Piece::Variable(name)] if unit.npc.param_named(name).is_some() => {
            quote_spanned!(generated_at(name.span())=> ::core::clone::Clone::clone(&#name))
        }
        _ => numbers::typed(unit, formula, pieces(unit, formula)),
    }
}

pub fn pieces(unit: &Unit, whole: &Formula) -> TokenStream {
    join(&whole.pieces.mapped(&|piece| match piece {
        Piece::Token(token) => token.to_token_stream(),
        Piece::Variable(name) => name.to_token_stream(),
        Piece::Duration(value, span) => duration::expression(*value, *span),
        Piece::Group(delimiter, inner) => group(*delimiter, pieces(unit, inner), inner.span).into(),
        Piece::Chance { site: own, span, probability, .. } => {
            let (site, probability) = (site(unit, *own), number(unit, probability));
            quote_spanned!(generated_at(*span)=> (draws.chance(#site, #probability)?))
        }
        Piece::OneOf(one_of) => {
            let chosen = choice(unit, one_of, &|index| formula(unit, &one_of.alternatives[index].outcome));
            quote_spanned!(generated_at(one_of.span)=> (#chosen))
        }
    }))
}

/// Generates a `match` on the alternative that is drawn. `outcome` receives each alternative's index in the source.
pub fn choice<T>(unit: &Unit, choice: &Choice<T>, outcome: &dyn Fn(usize) -> TokenStream) -> TokenStream {
    // Sort by original name: the first alternative wins a tie, and that must not depend on the order in the source.
    let mut by_name = Table::default();
    for (index, alternative) in choice.alternatives.iter().enumerate() {
        by_name.add(&alternative.name.original, index);
    }
    let (order, mut entries, mut arms) = (by_name.values(), Vec::new(), Vec::new());
    for (rank, &index) in order.iter().enumerate() {
        let alternative = &choice.alternatives[index];
        let (site, weight) = (site(unit, alternative.site), number(unit, &alternative.weight));
        entries.push(quote!((#site, #weight)));
        let (pattern, outcome) =
            (if rank + 1 == order.len() { quote!(_) } else { int(rank) }, outcome(index));
        arms.push(quote!(#pattern => #outcome));
    }
    let name = unit.npc.genes.name(choice.site);
    quote!(match draws.choose(#name, [#(#entries),*])? { #(#arms,)* })
}

fn range(unit: &Unit, range: &Range, ty: Option<&Type>) -> TokenStream {
    let support = &unit.support;
    let span = generated_at(range.low.span);
    let site = site(unit, range.site);
    let (low, high) = (formula(unit, &range.low), formula(unit, &range.high));
    let ty = ty.map_or_else(|| quote!(_), ToTokens::to_token_stream);
    let kind = if range.inclusive { quote!(inclusive) } else { quote!(exclusive) };
    let interval = quote!(#support::Interval::<#ty>::#kind(#low, #high));

    let real = |argument| {
        let value = formula(unit, argument);
        numbers::real(unit, argument, quote!(#support::Real::real(#value)))
    };
    let distribution = match &range.distribution {
        Distribution::Uniform => {
            return quote_spanned!(span=> draws.uniform::<#ty>(#site, #interval)?);
        }
        Distribution::Normal { mean, sd } => {
            let (mean, sd) = (real(mean), real(sd));
            quote!(#support::Normal(#mean, #sd))
        }
        Distribution::Triangular { mode } => {
            let mode = real(mode);
            quote!(#support::Triangular(#mode))
        }
        Distribution::LogUniform => quote!(#support::LogUniform),
        Distribution::Custom(custom) => formula(unit, custom),
    };
    quote_spanned!(span=> draws.distributed::<#ty>(#site, #interval, #distribution)?)
}

fn number(unit: &Unit, written: &Formula) -> TokenStream {
    let (walkon, value) = (unit.walkon, formula(unit, written));
    numbers::real(unit, written, quote!(#walkon::__private::Number::to_f64(#value)))
}

/// Generates the runtime's `Site` for a draw: its indices in the tables of genes and of tunables.
pub fn site(unit: &Unit, site: Site) -> TokenStream {
    let (support, gene) = (&unit.support, unit.npc.genes.position(site));
    let tunable = unit.tunables.iter().position(|tunable| tunable.site == Some(site)).unwrap_or(usize::MAX);
    quote!(#support::Site { gene: #gene, tunable: #tunable })
}

/// The index of `formula` among the tunables, if it is a literal and the whole value of a parameter.
fn constant_tunable(unit: &Unit, formula: &Formula) -> Option<usize> {
    formula.constant()?;
    unit.tunables
        .iter()
        .position(|tunable| matches!(tunable.kind, Kind::Formula(own, _) if std::ptr::eq(own, formula)))
}
