//! A [lowered](super::lower) chart to Rust.
//!
//! The modules here are what all the rest share. [`step`] generates what a machine does, [`types`]
//! the items that users see, and [`save`] their `Serialize` and `Deserialize`.

mod calls;
mod fields;
mod layout;
mod marks;
mod methods;
mod positions;
mod save;
mod status;
mod step;
mod stopwatches;
mod types;
mod unit;

use proc_macro2::TokenStream;

use super::lower::Lowered;
use super::rust::Resolved;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::join;
use methods::Methods;
pub use types::functions::{output_type, request_parameter};
#[cfg(feature = "source")]
pub use types::traits::vocabulary;
use unit::Unit;

/// `encoded` is the chart as its carrier holds it.
pub fn chart(resolved: &Resolved, lowered: &Lowered, encoded: &str, walkon: &TokenStream) -> TokenStream {
    let unit = &Unit::new(resolved, lowered, walkon);
    let methods = &mut Methods::new(unit);
    join(&[
        types::events::event_enum(unit),
        types::checked::event_aliases(unit),
        types::events::classifier(unit),
        types::data::chart_data(unit),
        types::constructors::constructors(unit),
        types::ids::id_enum(unit),
        types::view::views(unit),
        types::machine::machine(methods),
        types::data::accessors(unit),
        types::traits::machine_trait(unit, encoded, save::gaps::next_due(unit)),
        types::traits::shape_trait(unit),
        step::reactions::reactions(methods, save::gaps::fill),
        types::data::state_structs(unit),
        if in_editor() { TokenStream::new() } else { types::functions::functions(unit) },
        save::saves(unit),
        resolved.header.companions.clone(),
        methods.finish(),
    ])
}
