//! Re-enters the states that a `resume` has kept. Their data and marks stayed in place, and their timers are restored:
//!
//! ```text
//! if self.history[0] == 0 { /* by default */ } else {
//!     self.positions[0] = 2;
//!     <Guard>::__entry_Work_7c40d2b9(context);
//!     self.kept_timers.move_to(0, &mut self.timers, 1);
//!     self.__enter_kept_Work(context, effects, recorded);
//!     self.history[0..1].fill(0);
//! }
//! ```

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use walkon_model::{HistoryId, MarkKind, SignalKind, StateId, Stream};

use super::history::{inside_recorded, load_record};
use super::{arguments_local, arrive, by_default, inside_by_default, join_parent};
use crate::chart::generate::calls::statements;
use crate::chart::generate::marks;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::move_to;
use crate::chart::generate::step::{claims, endings, notes, stores, timers};
use crate::chart::names::store_name;
use crate::syntax::emit::{int, only_if};
use crate::syntax::tokens::{Append, join};

/// Enters the state that has the `resume` called `id`, and all inside it.
pub fn resume(methods: &mut Methods, id: HistoryId) -> TokenStream {
    let (unit, history) = (methods.unit, &methods.unit.chart[id]);
    let name = format_ident!("__resume_{}", history.name.plain(), span = Span::call_site());
    methods.sequence(name, &|methods| {
        let (slot, afresh) = (int(unit.layout.history_slots(id).start), by_default(methods, history.owner));
        let has_record =
            !unit.chart[history.owner].children.is_empty() && !unit.chart[history.owner].restarts;
        let record = if has_record { load_record(unit, id) } else { quote!() };
        let (kept, drop_rest) = (kept(methods, history.owner), stores::drop_exited(methods));
        let joined = join_parent(methods, history.owner);
        quote!(if self.history[#slot] == 0 { #afresh } else { #joined #record #kept #drop_rest })
    })
}

fn kept(methods: &mut Methods, id: StateId) -> TokenStream {
    let unit = methods.unit;
    if unit.chart[id].restarts {
        restart(methods, id)
    } else if unit.chart.claims_of(id).is_empty() {
        go_on(methods, id)
    } else {
        claims::retake(unit, id, go_on(methods, id), restart(methods, id))
    }
}

fn go_on(methods: &mut Methods, id: StateId) -> TokenStream {
    let (unit, state) = (methods.unit, &methods.unit.chart[id]);
    let mut code = join(&[move_to(unit, id), notes::entered(unit, id)]);
    for &store in if unit.layout.can_have_gaps { unit.chart.stores_of(id) } else { &[] } {
        // The store may have been added to the chart since the save.
        let place = store_name(unit.chart, store);
        code.add(only_if(&[quote!(self.#place.is_none())], stores::make(unit, store, None)));
    }
    let is_stopped = marks::get(unit, MarkKind::Stopped.of(id));
    join(&[
        code,
        statements(unit, &state.entry, Stream::Steps),
        timers::resume(unit, id),
        notes::signal(unit, SignalKind::Entered, id),
        endings::signal_if_unhandled(unit, id),
        only_if(&[quote!(!#is_stopped)], inside_recorded(methods, true, id, kept)),
        stores::forget(unit, id),
    ])
}

fn restart(methods: &mut Methods, state: StateId) -> TokenStream {
    let (unit, mut code) = (methods.unit, TokenStream::new());
    let arguments = unit.chart.takes_arguments(state).then(|| arguments_local(unit, state));
    if let Some(local) = &arguments {
        let old = stores::old_arguments(unit, state);
        code.add(quote!(let mut #local = #old;));
    }
    let forget = stores::forget_all(unit, state);
    join(&[code, forget, arrive(methods, state, arguments), inside_by_default(methods, state)])
}
