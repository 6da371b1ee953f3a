//! Reads and writes the bits that a machine keeps for tasks and decisions:
//!
//! ```text
//! if self.marks.get(33) { self.marks.set(34, true); }
//! ```
//!
//! A mark that the chart never sets has no bit, and reads as `false`.

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{Life, Mark, MarkKind, StateId};

use super::unit::Unit;
use crate::syntax::emit::int;
use crate::syntax::tokens::Append;

pub fn get(unit: &Unit, mark: Mark) -> TokenStream {
    unit.layout.marks.bit(mark).map(int).map_or(quote!(false), |bit| quote!(self.marks.get(#bit)))
}

pub fn set(unit: &Unit, mark: Mark) -> TokenStream {
    unit.layout.marks.bit(mark).map(int).map(|bit| quote!(self.marks.set(#bit, true);)).unwrap_or_default()
}

pub fn clear(unit: &Unit, marks: &[Mark]) -> TokenStream {
    let mut code = TokenStream::new();
    for &mark in marks {
        match (unit.layout.marks.bit(mark).map(int), mark.kind) {
            (None, _) => {}
            (Some(bit), MarkKind::Retries) => code.add(quote!(self.marks.set_count(#bit, 0);)),
            (Some(bit), _) => code.add(quote!(self.marks.set(#bit, false);)),
        }
    }
    code
}

/// Clears the marks that last as long as `state`.
pub fn clear_own(unit: &Unit, state: StateId) -> TokenStream {
    let mut marks = unit.layout.marks.of(state).to_vec();
    for &child in &unit.chart[state].children {
        marks.extend_from_slice(unit.layout.marks.of(child));
    }
    marks.retain(|&mark| unit.chart.life_of(mark) == Life::State(state));
    clear(unit, &marks)
}

/// How often `state` has been retried.
pub fn retries(unit: &Unit, state: StateId) -> TokenStream {
    let bit = retries_bit(unit, state);
    quote!(self.marks.count(#bit))
}

pub fn set_retries(unit: &Unit, state: StateId, count: TokenStream) -> TokenStream {
    let bit = retries_bit(unit, state);
    quote!(self.marks.set_count(#bit, #count);)
}

fn retries_bit(unit: &Unit, state: StateId) -> TokenStream {
    int(unit.layout.marks.bit(MarkKind::Retries.of(state)).unwrap_or_default())
}

/// Whether any of the marks for which `is_wanted` holds is set.
pub fn any(unit: &Unit, is_wanted: fn(MarkKind) -> bool) -> TokenStream {
    let (table, mut bytes) = (&unit.layout.marks, vec![0_u8; unit.layout.room.mark_bytes]);
    for &mark in &table.all {
        if let Some(bit) = table.bit(mark).filter(|_| is_wanted(mark.kind)) {
            bytes[bit / 8] |= 1 << (bit % 8);
        }
    }
    quote!(self.marks.any([#(#bytes),*]))
}
