//! Resolves a [`tree`] into a model: numbers the states, and then resolves the names and code in them.
//!
//! Each module here uses only those before it in this list: `resolver`, `uses`, `targets`, `events`, `code`,
//! `data`, `parameters`, `endings`, `claims`, `transition` with `bindings`, `clauses`, `import`, `renames`, `states`.

mod bindings;
mod claims;
mod clauses;
pub mod code;
pub mod data;
pub mod endings;
mod events;
mod import;
mod parameters;
pub mod renames;
mod resolver;
pub mod states;
pub mod targets;
pub mod transition;
pub mod uses;

use walkon_model::{Events, MACHINE, Maker, ROOT};

use super::rust::Resolved;
use super::tree::{self, Base, Stated};
use crate::syntax::tokens::plain;
pub use resolver::{Imported, Named, Resolver};

/// Resolves the body of a chart, which may be derived from `base`. Returns whether edits can be applied: if the base
/// could not be imported, each would only be another error.
pub fn body(resolver: &mut Resolver, mut root: tree::State, base: Option<&Base>, stated: Stated) -> bool {
    let Some(base) = base else {
        states::add_root(resolver, root);
        return true;
    };
    if import::derive(resolver, base, stated).is_none() {
        // Its own parameters stay, since its users give them.
        root.fields.retain(|field| matches!(field.value, tree::FieldValue::Parameter));
        states::add_root(
            resolver,
            tree::State { fields: root.fields, ..tree::State::new(root.kind, root.name) },
        );
        return false;
    }
    resolver.origin.made_by = Some(Maker::Body(plain(&resolver.header.name).into()));
    states::extend(resolver, ROOT, root);
    true
}

/// Puts into the model what other charts and the game need of the header.
pub fn finish(mut resolver: Resolver) -> Resolved {
    parameters::refuse_default(&mut resolver);
    let Resolver { header, mut chart, mut rust, is_hot, .. } = resolver;
    if is_hot {
        code::reloadable::add_header(&mut chart.stores[0].id, &header);
    }
    chart[ROOT].docs = header.attributes.doc_lines();
    chart.context = header.context.as_ref().map(|context| rust.name(&context.name));
    chart.events = header
        .events
        .as_ref()
        .map(|events| Events { ty: rust.add_type(events.ty.clone()), names: events.names() });
    // Other charts must not name these types, which may be private. A sub-chart's are public.
    for store in &mut chart.stores[1..] {
        if !store.is_of_sub_chart {
            store.fields.iter_mut().for_each(|field| field.ty = None);
        }
    }
    chart.for_each_type(&mut |ty| {
        if *ty != MACHINE && !rust.exported_types.contains(ty) {
            rust.exported_types.push(*ty);
        }
    });
    Resolved { header, chart, rust, is_hot }
}
