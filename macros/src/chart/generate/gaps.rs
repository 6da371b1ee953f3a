//! Enters what a loaded save left open: regions, children, data and timers that it did not have.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Generator, int};
use crate::chart::model::{Kind, StateId};

impl Generator<'_> {
    /// The body of `Reactions::enter` for a machine that has started before.
    pub(super) fn fill_gaps(&self) -> TokenStream {
        let states = self.chart.ids().map(|state| (state, self.gaps_of(state)));
        let states = states.filter(|(_, gaps)| !gaps.is_empty()).map(|(state, gaps)| {
            let is_active = self.is_active(state);
            quote!(if #is_active { #gaps })
        });
        quote!(self.has_gaps = false; #(#states)*)
    }

    fn gaps_of(&self, id: StateId) -> TokenStream {
        let (chart, state) = (self.chart, &self.chart[id]);
        let mut code = TokenStream::new();
        for store in chart.stores_of(id) {
            let (place, make) = (chart.store_name(store), self.make_store(store, None));
            code.extend(quote!(if self.#place.is_none() { #make }));
        }
        for (slot, timer) in self.slots_of(id) {
            let (index, start) = (int(slot), self.start_timer(slot, &timer));
            code.extend(quote!(if self.timers.is_unstarted(#index) { #start }));
        }
        if state.is_compound() {
            let (position, own, enter) =
                (self.position(id), int(self.layout.spot(id).first), self.enter_inside(id));
            code.extend(quote!(if #position == #own { #enter }));
        }
        for &region in state.children.iter().filter(|_| state.kind == Kind::Parallel) {
            let (position, enter) = (self.position(region), self.enter_by_default(region));
            code.extend(quote!(if #position == 0 { #enter }));
        }
        code
    }
}
