//! Where each tunable goes in a file.

use alloc::{format, string::String};

use super::spelling::printable;
use crate::draw::tunable::{Tunable, TunableKind};

pub const PARAMS: &str = "params";
pub const CHANCES: &str = "chances";
pub const WEIGHTS: &str = "weights";
pub const COMPONENTS: &str = "components";
/// The one table of a chart that is tuned alone.
pub const DATA: &str = "data";
pub const SECTIONS: [&str; 3] = [PARAMS, CHANCES, WEIGHTS];

#[inline]
pub fn section_of(tunable: &Tunable) -> &'static str {
    match tunable.kind {
        TunableKind::Range(..) | TunableKind::Constant(..) | TunableKind::Computed => PARAMS,
        TunableKind::Chance(_) => CHANCES,
        TunableKind::Weight(_) => WEIGHTS,
    }
}

/// `params`, or `variants.Scout.params`.
#[inline]
pub fn table_of(tunable: &Tunable) -> String {
    match tunable.variant.first() {
        Some(variant) => format!("variants.{}.{}", key(variant, false), section_of(tunable)),
        None => section_of(tunable).into(),
    }
}

#[inline]
pub fn full_name(tunable: &Tunable) -> String {
    format!("{}.{}", table_of(tunable), tunable.names[0])
}

/// `name` as a TOML key.
#[inline]
pub fn key(name: &str, needs_quotes: bool) -> String {
    let is_bare = name.split('.').all(|word| {
        !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
    });
    if is_bare && !needs_quotes {
        name.into()
    } else {
        format!("\"{}\"", printable(&name.replace('\\', "\\\\").replace('"', "\\\"")))
    }
}

/// The variants in the order of `Npc::VARIANTS`, as the positions of the tunables of their weights.
/// There are none if the NPC declares no variant.
#[inline]
pub fn variant_weights(tunables: &[Tunable]) -> impl Iterator<Item = usize> {
    (0..tunables.len()).filter(|&position| {
        let Tunable { kind, names, .. } = &tunables[position];
        matches!(kind, TunableKind::Weight(_)) && names[0].starts_with("variant.")
    })
}
