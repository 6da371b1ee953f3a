//! Reads `{ min = 55, max = 70, mean = 60, sd = 5 }`.

use alloc::{format, string::String, vec::Vec};
use core::mem::discriminant;

use super::{Mistake, Node, Value, names, number};
use crate::draw::tunable::{Amount, RangeSetting, Scalar, Shape};
use crate::tuning::spelling::{rough, rough_time};
use crate::tuning::write::{amount, merged};

const PARTS: [&str; 7] = ["min", "max", "below", "mean", "sd", "mode", "distribution"];
const SHAPES: [(&str, Shape); 4] = [
    ("uniform", Shape::Uniform),
    ("normal", Shape::Normal(None, None)),
    ("triangular", Shape::Triangular(None)),
    ("log_uniform", Shape::LogUniform),
];

#[inline]
pub fn read(
    path: &str,
    node: &Node,
    parts: &[Node],
    scalar: Scalar,
    declared: RangeSetting,
) -> Result<RangeSetting, Vec<Mistake>> {
    let mut range = RangeSetting::default();
    let (mut mean, mut sd, mut mode, mut named) = (None, None, None, None);
    let mut read_part = |part @ Node { key, value, .. }: &Node| {
        let complain = |problem| part.error(format!("`{key}` of `{path}` {problem}"));
        let end = || number::amount(value, scalar).map_err(complain);
        // The mean of a whole number need not be whole.
        let argument = || match scalar {
            Scalar::Time => end().map(Amount::real),
            _ => number::real(value).map_err(complain),
        };
        let is_repeated = match &**key {
            "min" => range.low.replace(end()?).is_some(),
            "max" | "below" => range.high.replace((end()?, key == "max")).is_some(),
            "mean" => mean.replace(argument()?).is_some(),
            "sd" => sd.replace(argument()?).is_some(),
            "mode" => mode.replace(argument()?).is_some(),
            "distribution" => named.replace(shape_named(value).map_err(complain)?).is_some(),
            _ => return Err(part.error(format!("`{path}` has no `{key}`{}", names::hint(key, &PARTS)))),
        };
        if is_repeated {
            return Err(complain("says again what is already given: keep one".into()));
        }
        Ok(())
    };
    let mistakes: Vec<_> = parts.iter().filter_map(|part| read_part(part).err()).collect();
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    let complain = |problem| Vec::from([node.error(format!("`{path}` {problem}"))]);
    range.shape = shape(named, mean, sd, mode, declared.shape).map_err(|problem| complain(problem.into()))?;
    check(merged(declared, range), scalar).map_err(complain)?;
    Ok(range)
}

#[inline]
fn shape_named(value: &Value) -> Result<Shape, String> {
    let name = if let Value::Text(text) = value { text.trim().to_lowercase() } else { String::new() };
    let name = name.replace(['-', ' '], "_");
    let known = SHAPES.into_iter().find(|&(known, _)| known == name).map(|(_, shape)| shape);
    known.ok_or_else(|| format!("cannot be {value}{}", names::hint(&name, &SHAPES.map(|(name, _)| name))))
}

#[inline]
fn shape(
    named: Option<Shape>,
    mean: Option<f64>,
    sd: Option<f64>,
    mode: Option<f64>,
    declared: Option<Shape>,
) -> Result<Option<Shape>, &'static str> {
    const MIXED: &str =
        "mixes distributions: `mean` and `sd` are for \"normal\", and `mode` for \"triangular\"";
    let shape = match (mean.or(sd), mode, named) {
        (Some(_), Some(_), _) => return Err(MIXED),
        (Some(_), None, _) => Shape::Normal(mean, sd),
        (None, Some(_), _) => Shape::Triangular(mode),
        (None, None, Some(named)) => named,
        (None, None, None) => return Ok(None),
    };
    let is_like = |other: Shape| discriminant(&other) == discriminant(&shape);
    match shape {
        _ if !named.is_none_or(is_like) => Err(MIXED),
        _ if declared.is_some_and(is_like) => Ok(Some(shape)),
        Shape::Normal(None, _) | Shape::Normal(_, None) => Err("needs both `mean` and `sd` to become a bell"),
        Shape::Triangular(None) => Err("needs a `mode` to become triangular"),
        _ => Ok(Some(shape)),
    }
}

/// Checks whatever is known without spawning.
#[inline]
fn check(range: RangeSetting, scalar: Scalar) -> Result<(), String> {
    if let (Some(low), Some((high, inclusive))) = (range.low, range.high) {
        let is_exact = discriminant(&low) == discriminant(&high);
        let order = if is_exact { low.partial_cmp(&high) } else { low.real().partial_cmp(&high.real()) };
        if order.is_some_and(|order| order.is_gt() || (order.is_eq() && !inclusive)) {
            let (low, key, high) = (amount(low), if inclusive { "max" } else { "below" }, amount(high));
            return Err(format!(
                "has an empty range, with min = {low} and {key} = {high}: lower `min` or raise `{key}`"
            ));
        }
    }
    let margin = if matches!(scalar, Scalar::Whole(..)) { 0.5 } else { 0.0 };
    let low = range.low.map(|low| low.real() - margin);
    let high = range.high.map(|(high, _)| high.real() + margin);
    match range.shape {
        Some(Shape::Normal(_, Some(sd))) if sd < 0.0 => {
            Err(format!("has an `sd` of {sd}, which cannot be negative"))
        }
        Some(Shape::Triangular(Some(mode)))
            if low.is_some_and(|low| mode < low) || high.is_some_and(|high| mode > high) =>
        {
            let mode = if scalar == Scalar::Time { rough_time(mode) } else { rough(mode) };
            Err(format!("peaks at {mode}, outside its range: give a `mode` between `min` and `max`"))
        }
        Some(Shape::LogUniform) if low.is_some_and(|low| low <= 0.0) => {
            Err("is log-uniform, so its `min` must be above zero".into())
        }
        _ => Ok(()),
    }
}
