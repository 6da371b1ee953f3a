//! Generates an NPC's `Step::status`, which joins the statuses of its components:
//!
//! ```text
//! let mut status = of_npc();
//! match &self.eyes { component => Part(component, context).add_to(&mut status, "eyes", lag) }
//! status
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::slots::each_component;
use super::unit::Unit;
use crate::syntax::status::lagging_status_methods;

pub fn status(unit: &Unit) -> TokenStream {
    let (walkon, context) = (unit.walkon, &unit.npc.header.context.ty);
    let support = quote!(#walkon::__private::status);
    let parts = each_component(unit, quote!(&), &|index, _| {
        let slot = &unit.npc.slots[index].heading.name.text;
        quote!(#support::Part(component, context).add_to(&mut status, #slot, lag))
    });
    lagging_status_methods(walkon, context, quote!(let mut status = #support::of_npc(); #parts status))
}
