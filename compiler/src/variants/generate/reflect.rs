//! The values that `#[derive(Reflect)]` reaches: the parameters, and those of each component.
//!
//! ```text
//! visit(Label::new("", "home"), &mut machine.params.home);
//! match &mut machine.eyes { component => walk_component::<Eyes, dyn Reflect>(component, |own| own, "eyes", visit) }
//! ```

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::slots::with_component;
use super::unit::Unit;
use crate::syntax::reflect::{visit, walker};
use crate::syntax::tokens::{Append, generated, generated_at};

pub fn values(unit: &Unit) -> TokenStream {
    let Unit { npc, walkon, .. } = unit;
    walker(walkon, &npc.header.attributes, &|reflect| {
        let mut code = TokenStream::new();
        for param in npc.params.iter().filter(|param| param.heading.is_reflected) {
            let (field, name) = (generated(&param.heading.ident), &*param.heading.name.text);
            code.add(visit(walkon, ("", name), quote!(__machine.params.#field), param.ty.span()));
        }
        for slot in npc.slots.iter().filter(|slot| slot.heading.is_reflected) {
            let (field, name) = (generated(&slot.heading.ident), &slot.heading.name.text);
            code.add(with_component(unit, slot, quote!(&mut __machine.#field), &|_, ty| {
                let as_value = quote_spanned!(generated_at(ty.span())=> |__own| __own);
                quote!(#walkon::__private::walk_component::<#ty, dyn #reflect>(component, #as_value, #name, __visit))
            }));
        }
        code
    })
}
