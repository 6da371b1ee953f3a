//! Finds NPCs by state, variant and trait.

use std::cmp::Ordering;

use serde_json::{Map, Value, json};
use walkon::Machine;

use super::Members;
use super::catalogue::Catalogue;
use super::census::PartFinder;
use super::watch::leaves;
use crate::request::{Query, StateName};
use crate::values::{Codec, NO_DATA, as_duration, read_duration, show};

const MOST_LISTED: usize = 50;

/// The longer signs come first.
const SIGNS: [(&str, &[Ordering]); 7] = {
    use Ordering::{Equal, Greater, Less};
    [
        ("<=", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("!=", &[Less, Greater]),
        ("==", &[Equal]),
        ("=", &[Equal]),
        ("<", &[Less]),
        (">", &[Greater]),
    ]
};

pub(super) fn find<T: Machine, M: Members<T>>(
    query: &Query,
    members: &M,
    catalogue: &Catalogue<T>,
    codec: Option<&Codec<T>>,
) -> Result<Value, String> {
    let state = query.state.as_ref().map(|StateName { part, state }| {
        let index = catalogue.parts.get(*part).and_then(|part| part.state(state));
        index.map(|index| (*part, index)).ok_or_else(|| format!("The game has no state `{state}`."))
    });
    let state = state.transpose()?;
    let texts = query.traits.split(',').filter(|text| !text.trim().is_empty());
    let tests = texts.map(Test::read).collect::<Result<Vec<_>, _>>()?;
    let codec = if tests.is_empty() { None } else { Some(codec.ok_or(NO_DATA)?) };

    let (mut finder, mut listed, mut count, mut error) = (PartFinder::new(&catalogue.parts), vec![], 0, None);
    members.for_each(|id, member| {
        let mut is_in = state.is_none();
        if let Some((part, index)) = state {
            member.for_each_active(|active| {
                is_in |=
                    finder.find(active) == Some(part) && catalogue.parts[part].index_of(active) == Some(index)
            });
        }
        let variant = catalogue.variant(member);
        if !is_in || error.is_some() || query.variant.as_deref().is_some_and(|name| Some(name) != variant) {
            return;
        }
        let traits = codec.map(|codec| (codec.traits)(member)).unwrap_or_default();
        match tests.iter().try_fold(true, |all, test| Ok(test.holds(&traits)? && all)) {
            Ok(true) => count += 1,
            Ok(false) => return,
            Err(message) => return error = Some(message),
        }
        if listed.len() < MOST_LISTED {
            let shown = tests
                .iter()
                .filter_map(|test| Some(format!("{} = {}", test.name, show(test.subject(&traits)?))));
            listed.push(json!({
                "id": id.to_string(), "label": M::label(id), "variant": variant, "states": leaves(member),
                "traits": Value::from_iter(shown),
            }));
        }
    });
    error.map_or_else(|| Ok(json!({ "kind": "found", "count": count, "listed": listed })), Err)
}

/// Such as `sight > 10`.
struct Test<'a> {
    name: &'a str,
    accepts: &'static [Ordering],
    value: &'a str,
}

impl<'a> Test<'a> {
    fn read(text: &'a str) -> Result<Self, String> {
        let split = SIGNS.iter().find_map(|&(sign, accepts)| {
            let (name, value) = text.split_once(sign).filter(|(name, _)| !name.trim().is_empty())?;
            Some(Self { name: name.trim(), accepts, value: value.trim() })
        });
        split.ok_or_else(|| format!("`{}` is not a comparison, such as `speed > 1.5`.", text.trim()))
    }

    /// The trait that it names, which may be inside another, as `family.surname` is.
    fn subject<'t>(&self, traits: &'t Map<String, Value>) -> Option<&'t Value> {
        let mut path = self.name.split('.');
        let outer = traits.get(path.next()?)?;
        path.try_fold(outer, |value, name| value.get(name))
    }

    fn holds(&self, traits: &Map<String, Value>) -> Result<bool, String> {
        let Self { name, accepts, value } = *self;
        let own = self.subject(traits).ok_or_else(|| {
            let names = Vec::from_iter(traits.keys().map(String::as_str)).join(", ");
            format!(
                "There is no trait `{name}`. These NPCs have: {}.",
                if names.is_empty() { "none" } else { &names }
            )
        })?;
        let order = if let Some(duration) = as_duration(own) {
            Some(duration.cmp(&read_duration(value)?))
        } else if own.is_number() {
            let wanted =
                value.parse::<f64>().map_err(|_| format!("`{name}` is a number, and `{value}` is not."))?;
            // As it is shown, so that `= 0.1` finds an `f32`.
            show(own).parse::<f64>().ok().and_then(|own| own.partial_cmp(&wanted))
        } else {
            Some(show(own).trim_matches('"').cmp(value.trim_matches('"')))
        };
        Ok(order.is_some_and(|order| accepts.contains(&order)))
    }
}
