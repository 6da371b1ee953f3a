//! What is carried of each part of a model.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::codec::{Carry, Reader, Writer, carry};
use crate::chart::model::*;
use crate::chart::tree::{Context, EventNames};
use crate::syntax::attributes::Attributes;
use crate::syntax::context::ContextType;
use crate::syntax::limits::Limits;
use crate::syntax::quotation::Location;

carry!(struct StateId { 0 });
carry!(struct HistoryId { 0 });
carry!(struct StoreId { 0 });
carry!(enum Kind { 0 State, 1 Parallel, 2 Final });
carry!(enum Semantics { 0 Scxml, 1 Statemate { is_synchronous: a } });
carry!(struct Limits { steps, queue, deferred, sent });
carry!(struct State {
    attributes, kind, name, short_name, label, former_labels, made_by, sub_chart, children, histories, initial, initial_action, stores, entry,
    exit, during, transitions;
    may_be_unreachable: true, parent: None, end: ROOT
});
carry!(struct History { name, label, former_labels, owner, deep, default, default_action; was: Vec::new() });
carry!(struct Store { state, ty, arguments_ty, has_marker, is_of_sub_chart, origin, derives, fields });
carry!(struct Field { attributes, name, ty, is_saved, is_argument, value });
carry!(struct Transition {
    span, location, trigger, only_if, guards, is_guarded, is_when, weights, arms, action, defers, rests, made_by,
    is_broken;
    source: ROOT, is_imported: true
});
carry!(enum Trigger { 0 Event { 0: a }, 1 Signal { 0: a }, 2 Timer { 0: a }, 3 Eventless });
carry!(struct Variant { name, is_tuple, payload, restriction });
carry!(struct Signal { kind, state });
carry!(enum SignalKind { 0 Done, 1 Entered, 2 Exited });
carry!(struct Delay { call, scales, repeats, text });
carry!(struct Arm { weight, only_if, targets, reenter, restarts; domain: None });
carry!(struct Weight { index, is_positive });
carry!(struct Target { state, history, arguments, span });
carry!(struct Call { owner, function, mutates, context, input, needs, only_if, quotations, location });
carry!(struct EventNames { name, variants });
carry!(struct Location { file, line });
carry!(enum Input { 0 None, 1 Event, 2 Dt });
carry!(struct Needs { data, tested_states, draws, raises, emits, sends, posts });
carry!(enum DataUse { 0 Earlier { 0: a, 1: b }, 1 Field { 0: a, 1: b }, 2 Store { 0: a } });
carry!(enum Condition { 0 Switch { store: a, name: b }, 1 Outside { 0: a }, 2 Not { 0: a } });

impl Carry for Attributes {
    fn write(&self, writer: &mut Writer) {
        self.doc_lines().write(writer);
        self.was.write(writer);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let (mut attributes, lines) = (Self::default(), Vec::<String>::read(reader)?);
        attributes.docs = quote!(#(#[doc = #lines])*);
        attributes.was = Carry::read(reader)?;
        Some(attributes)
    }
}

/// Of the header it has only what a chart built from this one inherits or must agree with.
impl Carry for Chart {
    fn write(&self, writer: &mut Writer) {
        let Header { name, generation, semantics, limits, events, context, .. } = &self.header;
        name.write(writer);
        generation.write(writer);
        semantics.write(writer);
        limits.write(writer);
        events.as_ref().map(|events| events.ty.clone()).write(writer);
        events.as_ref().and_then(Events::names).write(writer);
        context.as_ref().map(|context| context.name.clone()).write(writer);
        self.states.write(writer);
        self.histories.write(writer);
        self.stores.write(writer);
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let mut header = Header::new(Ident::read(reader)?);
        header.generation = Carry::read(reader)?;
        header.semantics = Carry::read(reader)?;
        header.limits = Carry::read(reader)?;
        let (events, inherited) = (Option::<TokenStream>::read(reader)?, Carry::read(reader)?);
        header.events =
            events.map(|ty| Events { path: ty.clone(), ty, alias: None, declaration: None, inherited });
        // Only the name is carried: rustc checks that the types fit.
        header.context = Option::<Ident>::read(reader)?.map(|name| Context { name, ty: ContextType::any() });
        let (states, histories, stores) = (Carry::read(reader)?, Carry::read(reader)?, Carry::read(reader)?);
        Some(Self { states, histories, stores, ..Self::new(header) })
    }
}
