//! Enters what a loaded save left open: regions, children, data and timers that it did not have.

use proc_macro2::TokenStream;
use quote::quote;

use super::call::only_if;
use super::{Generator, int};
use crate::chart::model::StateId;

impl Generator<'_> {
    /// The body of `Reactions::enter` for a machine that has started before.
    pub(super) fn fill_gaps(&self) -> TokenStream {
        let states = self.chart.ids().map(|state| {
            let fill = only_if(vec![self.is_active(state)], self.gaps_of(state));
            let Some(parallel) = self.chart[state].parent.filter(|_| self.layout.is_region(state)) else {
                return fill;
            };
            let (is_inside, position, enter) =
                (self.is_active(parallel), self.position(state), self.enter_by_default(state));
            quote!(if #is_inside && #position == 0 { #enter } #fill)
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
        code
    }
}
