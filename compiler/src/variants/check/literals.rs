//! Reports literal numbers that would make every spawn fail, such as an empty range.

use proc_macro2::Delimiter;

use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::lists::List;
use crate::variants::declaration::{Candidates, Filling};
use crate::variants::formula::{Choice, Distribution, Formula, Piece, Range, Value};
use crate::variants::model::Npc;

pub fn check(npc: &Npc, diagnostics: &mut Diagnostics) {
    if let Some(variants) = &npc.variant_choice {
        // All weights may be zero if variants have a `#[count]`, since the counts alone can fill a cast.
        weights(variants, !npc.has_counts(), diagnostics);
    }
    for param in &npc.params {
        for each in param.value.all() {
            value(each, diagnostics);
        }
    }
    for slot in &npc.slots {
        for each in slot.fillings() {
            filling(each, diagnostics);
        }
    }
}

fn filling(filling: &Filling, diagnostics: &mut Diagnostics) {
    if let Candidates::OneOf(choice) = &filling.candidates {
        weights(choice, true, diagnostics);
    }
    for component in filling.components() {
        for field in &component.fields {
            value(&field.value, diagnostics);
        }
    }
    if let Some(condition) = &filling.condition {
        formula(condition, diagnostics);
    }
}

fn value(value: &Value, diagnostics: &mut Diagnostics) {
    if let Value::Range(drawn) = value
        && let Err((culprit, message)) = range(drawn)
    {
        diagnostics.error(culprit.span, message);
    }
    if let Value::List(from) = value
        && matches!(&from.list.pieces[..], [Piece::Group(Delimiter::Bracket, inner)] if inner.pieces.is_empty())
    {
        diagnostics.error(from.list.span, "this list is empty: give it an element");
    }
    for each in value.formulas() {
        formula(each, diagnostics);
    }
}

fn range(range: &Range) -> Result<(), (&Formula, &'static str)> {
    // A formula that is not a literal becomes NaN, which compares false and so passes every check below.
    let number = |formula: &Formula| formula.constant().unwrap_or(f64::NAN);
    let (low, high) = (number(&range.low), number(&range.high));
    if low > high {
        return Err((&range.low, "this range is empty: write the lower end first"));
    }
    if low == high && !range.inclusive {
        return Err((&range.low, "this range is empty: write `..=` to include its end"));
    }
    match &range.distribution {
        Distribution::Normal { sd, .. } if number(sd) < 0.0 => {
            Err((sd, "a standard deviation cannot be negative"))
        }
        Distribution::Triangular { mode } if number(mode) < low || number(mode) > high => {
            Err((mode, "the mode is outside the range: move it between the two ends"))
        }
        Distribution::LogUniform if low <= 0.0 => {
            Err((&range.low, "a `log_uniform` range must start above zero"))
        }
        _ => Ok(()),
    }
}

fn formula(formula: &Formula, diagnostics: &mut Diagnostics) {
    formula.walk(&mut |piece| match piece {
        Piece::Chance { probability, .. }
            if probability.constant().is_some_and(|p| !(0.0..=1.0).contains(&p)) =>
        {
            diagnostics.error(probability.span, "a chance is from 0 to 1: write `0.25` for 25%");
        }
        Piece::OneOf(choice) => weights(choice, true, diagnostics),
        _ => {}
    });
}

fn weights<T>(choice: &Choice<T>, needs_winner: bool, diagnostics: &mut Diagnostics) {
    let weights = choice.alternatives.mapped(&|alternative| &alternative.weight);
    for weight in &weights {
        if weight.constant().is_some_and(|weight| weight < 0.0) {
            diagnostics.error(
                weight.span,
                "a weight cannot be negative: write `0` for something that is never drawn",
            );
        }
    }
    if let Some(first) = weights.first()
        && needs_winner
        && weights.iter().all(|weight| weight.constant() == Some(0.0))
    {
        diagnostics
            .error(first.span, "every weight here is zero, so nothing can be drawn: raise one of them");
    }
}
