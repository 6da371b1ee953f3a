//! Generates Rust from a [lowered](super::lower) chart.
//!
//! [`step`] generates a machine's behaviour, [`types`] the items that users see, and [`save`] their `Serialize` and
//! `Deserialize`. The single files beside them are helpers that those share.

mod calls;
mod fields;
#[cfg_attr(not(feature = "hot"), path = "hot/disabled.rs")]
mod hot;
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
use unit::Unit;

/// Generates all of a chart's items. `encoded` is the model as the chart's carrier holds it.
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
        hot::items(unit),
        resolved.header.companions.clone(),
        methods.finish(),
    ])
}
