//! Enters what a history has recorded:
//!
//! ```text
//! if self.history[0] == 0 { /* its default */ } else { match self.history[0] { 3..=5 => { .. } _ => {} } }
//! ```

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use walkon_model::{Gate, HistoryId, Kind, StateId, Stream};

use super::{arrive, by_default, follow, gate, inside_by_default};
use crate::chart::generate::calls::statements;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::{position_type, span_of};
use crate::chart::generate::unit::Unit;
use crate::chart::names::named_after;
use crate::syntax::emit::{Arms, int};
use crate::syntax::tokens::{Append, join};

/// Enters what the history recorded or, if it has not yet, its default.
pub fn restore(methods: &mut Methods, id: HistoryId) -> TokenStream {
    let (unit, history) = (methods.unit, &methods.unit.chart[id]);
    methods.sequence(
        format_ident!("__restore_{}", history.name.plain(), span = Span::call_site()),
        &|methods| {
            let slot = int(unit.layout.history_slots(id).start);
            let remembered = if history.deep {
                join(&[load_record(unit, id), recorded(methods, history.owner)])
            } else {
                each_child(methods, history.owner, by_default, false, quote!(self.history[#slot]), quote!())
            };
            let default = follow(methods, history.owner, &unit.chart.entry_without_memory(id));
            let action = statements(unit, history.default_action.as_slice(), Stream::Steps);
            quote!(if self.history[#slot] == 0 { #action #default } else { #remembered })
        },
    )
}

/// Declares the local `recorded`, with the positions that the deep history `id` has.
pub fn load_record(Unit { chart, layout, .. }: &Unit, id: HistoryId) -> TokenStream {
    let owner = chart[id].owner;
    let (slots, nested) = (layout.history_slots(id), layout.regions_inside(chart, owner));
    let (count, region, slot) = (int(layout.regions.len()), int(layout.spot(owner).region), int(slots.start));
    let mut code = quote!(let recorded = &mut [0; #count]; recorded[#region] = self.history[#slot];);
    if !nested.is_empty() {
        let (first, end, from, to) =
            (int(nested.start), int(nested.end), int(slots.start + 1), int(slots.end));
        code.add(quote!(recorded[#first..#end].copy_from_slice(&self.history[#from..#to]);));
    }
    code
}

/// Enters the descendants of `state` that the positions in the local `recorded` name.
fn recorded(methods: &mut Methods, state: StateId) -> TokenStream {
    inside_recorded(methods, false, state, |methods, child| {
        join(&[arrive(methods, child, None), recorded(methods, child)])
    })
}

/// A method that runs `enter` for the children of `state` that the local `recorded` names.
pub fn inside_recorded(methods: &mut Methods, resumes: bool, state: StateId, enter: Enter) -> TokenStream {
    let Unit { chart, layout, .. } = methods.unit;
    let (ty, count) = (position_type(methods.unit), int(layout.regions.len()));
    let name = named_after(chart, if resumes { "__enter_kept" } else { "__enter_recorded" }, state);
    methods.sequence_with(name, quote!(recorded: &[#ty; #count]), quote!(recorded), &|methods| {
        let region = int(layout.spot(state).region);
        // A loaded history knows nothing of states that are newer than its save, and a task may have had no child.
        let has_default = (layout.can_have_gaps || layout.uses_tasks) && chart[state].is_compound();
        let default = if has_default { inside_by_default(methods, state) } else { quote!() };
        each_child(methods, state, enter, resumes, quote!(recorded[#region]), default)
    })
}

type Enter = fn(&mut Methods, StateId) -> TokenStream;

/// Runs `enter` for each region of `state`, or for the child at `position`, or else runs `default`.
fn each_child(
    methods: &mut Methods,
    state: StateId,
    enter: Enter,
    resumes: bool,
    position: TokenStream,
    default: TokenStream,
) -> TokenStream {
    let (unit, mut regions, mut arms) = (methods.unit, TokenStream::new(), Arms::default());
    for &child in &unit.chart[state].children {
        match unit.chart[state].kind {
            Kind::Parallel => regions.add(enter(methods, child)),
            _ => {
                let enter = enter(methods, child);
                arms.add(span_of(unit, child), gate::checked(methods, child, Gate::Requires, resumes, enter));
            }
        }
    }
    let own = int(unit.layout.spot(state).first);
    arms.add(quote!(0..=#own), default);
    join(&[regions, arms.over(position)])
}
