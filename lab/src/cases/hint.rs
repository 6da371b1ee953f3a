//! What an unknown name may have been meant as.

use walkon_model::suggest::nearest;

use crate::quote::quoted;

/// The end of a message about the unknown `name`: a suggestion, or else what there is.
pub(super) fn hint(name: &str, known: &[&str]) -> String {
    const SHOWN: usize = 20;
    match nearest(name, known) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None if known.is_empty() => "the library has none".to_owned(),
        None => {
            let shown: Vec<_> = known.iter().take(SHOWN).map(|known| quoted(known)).collect();
            format!("the library has {}{}", shown.join(", "), if known.len() > SHOWN { ", .." } else { "" })
        }
    }
}
