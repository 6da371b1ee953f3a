//! What an unknown name may have been meant as.

use crate::quote::quoted;

/// The one of `known` that `name` is likeliest to be a slip for.
pub(super) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let slips = (name.chars().count() / 3).max(1);
    let comparable = known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= 4 * slips);
    let distances = comparable.map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known));
    distances.min().filter(|&(distance, _)| distance <= slips).map(|(_, known)| known)
}

/// The end of a message about the unknown `name`: a suggestion, or else what there is.
pub(super) fn hint(name: &str, known: &[&str]) -> String {
    const SHOWN: usize = 20;
    match nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None if known.is_empty() => "the library has none".to_owned(),
        None => {
            let shown: Vec<_> = known.iter().take(SHOWN).map(|known| quoted(known)).collect();
            format!("the library has {}{}", shown.join(", "), if known.len() > SHOWN { ", .." } else { "" })
        }
    }
}
