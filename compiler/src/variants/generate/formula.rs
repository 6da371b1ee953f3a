//! Ranges, chances and choices, as calls on the `draws` of one spawn.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;

use super::Generator;
use crate::syntax::duration;
use crate::syntax::tokens::{generated_at, group};
use crate::variants::formula::{Choice, Distribution, Formula, Piece, Range, Value};

impl Generator<'_> {
    /// With `ty`, a bound of the wrong type is an error at that bound.
    pub(super) fn value(&self, value: &Value, ty: Option<&Type>) -> TokenStream {
        match value {
            Value::Range(range) => self.range(range, ty),
            Value::Formula(formula) => match (self.constant_dial(formula), self.formula(formula)) {
                (Some(dial), literal) => quote!(draws.constant::<#ty>(#dial, #literal)),
                (None, expression) => expression,
            },
        }
    }

    pub(super) fn formula(&self, formula: &Formula) -> TokenStream {
        match &formula.pieces[..] {
            // The NPC keeps the parameter too, and it need not be `Copy`.
            [Piece::Variable(name)] if self.npc.param_named(name).is_some() => {
                quote_spanned!(generated_at(name.span())=> ::core::clone::Clone::clone(&#name))
            }
            _ => self.pieces(formula),
        }
    }

    fn pieces(&self, formula: &Formula) -> TokenStream {
        let each = formula.pieces.iter().map(|piece| match piece {
            Piece::Token(token) => token.to_token_stream(),
            Piece::Variable(name) => name.to_token_stream(),
            Piece::Duration(value, span) => duration::expression(*value, *span),
            Piece::Group(delimiter, inner) => group(*delimiter, self.pieces(inner), inner.span).into(),
            Piece::Chance { site, span, probability, .. } => {
                let (site, probability) = (self.site(*site), self.number(probability));
                quote_spanned!(generated_at(*span)=> (draws.chance(#site, #probability)?))
            }
            Piece::OneOf(choice) => {
                let chosen = self.choice(choice, |_, outcome| self.formula(outcome));
                quote_spanned!(generated_at(choice.span)=> (#chosen))
            }
        });
        each.collect()
    }

    /// A `match` on the winner. `outcome` is given each alternative's index as written.
    pub(super) fn choice<T>(
        &self,
        choice: &Choice<T>,
        outcome: impl Fn(usize, &T) -> TokenStream,
    ) -> TokenStream {
        let genes = &self.npc.genes;
        let mut alternatives: Vec<_> = choice.alternatives.iter().enumerate().collect();
        // The first wins a tie, which must not depend on the order they are written in.
        alternatives.sort_by_key(|(_, alternative)| &alternative.name.original);

        let entries = alternatives.iter().map(|(_, alternative)| {
            let (site, weight) = (self.site(alternative.site), self.number(&alternative.weight));
            quote!((#site, #weight))
        });
        let arms = alternatives.iter().enumerate().map(|(lane, (index, alternative))| {
            let is_last = lane + 1 == alternatives.len();
            let pattern =
                if is_last { quote!(_) } else { Literal::usize_unsuffixed(lane).into_token_stream() };
            let outcome = outcome(*index, &alternative.outcome);
            quote!(#pattern => #outcome)
        });
        let name = genes.name(choice.site);
        quote!(match draws.choose(#name, [#(#entries),*])? { #(#arms,)* })
    }

    fn range(&self, range: &Range, ty: Option<&Type>) -> TokenStream {
        let support = &self.support;
        let span = generated_at(range.low.span);
        let site = self.site(range.site);
        let (low, high) = (self.formula(&range.low), self.formula(&range.high));
        let ty = ty.map_or_else(|| quote!(_), ToTokens::to_token_stream);
        let kind = if range.inclusive { quote!(inclusive) } else { quote!(exclusive) };
        let interval = quote!(#support::Interval::<#ty>::#kind(#low, #high));

        let real = |formula| {
            let value = self.formula(formula);
            quote!(#support::Real::real(#value))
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
            Distribution::Custom(formula) => self.formula(formula),
        };
        quote_spanned!(span=> draws.distributed::<#ty>(#site, #interval, #distribution)?)
    }

    fn number(&self, formula: &Formula) -> TokenStream {
        let (walkon, value) = (self.walkon, self.formula(formula));
        quote!(#walkon::__private::Number::to_f64(#value))
    }
}
