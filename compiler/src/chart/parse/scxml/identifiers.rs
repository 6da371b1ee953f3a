//! Makes Rust identifiers from SCXML's ids and event names, which may be any text.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Span};
use unicode_ident::{is_xid_continue, is_xid_start};

/// Returns a distinct variant name for each of `written`. A name that would be invalid is prefixed with `noun`.
pub fn assign(written: &[&str], noun: &str, span: Span) -> Vec<Ident> {
    let mut names: Vec<String> = written.iter().map(|text| variant_name(text, noun)).collect();
    // Names must differ in more than case, because regions also become snake_case fields.
    let mut taken = BTreeSet::new();
    let mut order: Vec<usize> = (0..names.len()).collect();
    // When names collide, an id that is already a valid variant name keeps it.
    order.sort_by_key(|&index| names[index] != written[index]);
    order.retain(|&index| !taken.insert(names[index].to_lowercase()));

    let mut last_numbers = BTreeMap::new();
    for index in order {
        let number = last_numbers.entry(names[index].to_lowercase()).or_insert(1);
        names[index] = loop {
            *number += 1;
            let numbered = format!("{}{number}", names[index]);
            if taken.insert(numbered.to_lowercase()) {
                break numbered;
            }
        };
    }
    names.iter().map(|name| Ident::new(name, span)).collect()
}

/// Converts `text` to camel case: both `door.half-open` and `DOOR_HALF_OPEN` become `DoorHalfOpen`.
fn variant_name(text: &str, noun: &str) -> String {
    let is_kept = |letter: char| letter.is_alphanumeric() && is_xid_continue(letter);
    let mut name = String::new();
    for word in text.split(|letter| !is_kept(letter)) {
        let is_shouted = !word.contains(char::is_lowercase);
        let mut letters = word.chars();
        name.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        name += &if is_shouted { letters.as_str().to_lowercase() } else { letters.collect() };
    }
    name.retain(is_kept);
    // `ALL` would clash with the constant of that name on the enum of states.
    if !name.starts_with(is_xid_start) || ["Self", "ALL"].contains(&name.as_str()) {
        name.insert_str(0, noun);
    }
    name
}
