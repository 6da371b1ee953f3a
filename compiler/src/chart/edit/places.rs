//! Looks up the state that an edit applies to.

use proc_macro2::Ident;
use walkon_model::{ROOT, StateId};

use crate::chart::resolve::{Resolver, targets, uses};
use crate::syntax::tokens::{plain, same_name};

/// The state called `name`, or the chart itself under its own name or its base's.
pub fn place_named(resolver: &mut Resolver, name: &Ident) -> Option<StateId> {
    let is_chart =
        same_name(name, &resolver.header.name) || resolver.chart.base.as_deref() == Some(&plain(name));
    if is_chart && resolver.named(name).is_none() {
        uses::chart(resolver, name);
        return Some(ROOT);
    }
    targets::state(resolver, name)
}

/// Like `place_named`, but an edit that names no state applies to the chart itself.
pub fn scope_named(resolver: &mut Resolver, name: Option<&Ident>) -> Option<StateId> {
    name.map_or(Some(ROOT), |name| place_named(resolver, name))
}
