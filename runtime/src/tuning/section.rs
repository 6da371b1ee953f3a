//! Where each dial goes in a file.

use alloc::{format, string::String};

use super::spelling::printable;
use crate::draw::dial::{Dial, DialKind};

pub const PARAMS: &str = "params";
pub const CHANCES: &str = "chances";
pub const WEIGHTS: &str = "weights";
pub const SECTIONS: [&str; 3] = [PARAMS, CHANCES, WEIGHTS];

pub fn section_of(dial: &Dial) -> &'static str {
    match dial.kind {
        DialKind::Range(..) | DialKind::Constant(..) | DialKind::Computed => PARAMS,
        DialKind::Chance(_) => CHANCES,
        DialKind::Weight(_) => WEIGHTS,
    }
}

/// `params`, or `variants.Scout.params`.
pub fn table_of(dial: &Dial) -> String {
    match dial.variant.first() {
        Some(variant) => format!("variants.{}.{}", key(variant, false), section_of(dial)),
        None => section_of(dial).into(),
    }
}

pub fn full_name(dial: &Dial) -> String {
    format!("{}.{}", table_of(dial), dial.names[0])
}

/// `name` as a TOML key.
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

/// The variants in the order of `Npc::VARIANTS`, as the positions of the dials of their weights.
/// There are none if the NPC declares no variant.
pub fn variant_weights(dials: &[Dial]) -> impl Iterator<Item = usize> {
    (0..dials.len()).filter(|&position| {
        let Dial { kind, names, .. } = &dials[position];
        matches!(kind, DialKind::Weight(_)) && names[0].starts_with("variant.")
    })
}
