//! The body of `Npc::__compare`, which tells `explain_npc` where a live NPC differs from what was drawn for it:
//!
//! ```text
//! if Typed::<f32>(PhantomData).has_changed(&self.params.sight, &__drawn.params.sight) {
//!     __report("sight", None);
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::slots::extract;
use super::unit::Unit;
use crate::syntax::lists::List;
use crate::syntax::table::Table;
use crate::syntax::tokens::{Append, generated, generated_at};
use crate::variants::model::Slot;

pub fn compare_body(unit: &Unit) -> TokenStream {
    let support = &unit.support;
    let mut code = TokenStream::new();
    for param in &unit.npc.params {
        if !param.value.all().iter().any(|value| value.draws()) {
            continue;
        }
        let (ty, field, name) = (&param.ty, generated(&param.heading.ident), &param.heading.name.text);
        code.add(quote! {
            if #support::Typed::<#ty>(::core::marker::PhantomData).has_changed(&self.params.#field, &__drawn.params.#field) {
                __report(#name, ::core::option::Option::None);
            }
        });
    }
    for slot in &unit.npc.slots {
        for (kind, _) in &slot.kinds {
            code.add(compare_component(unit, slot, kind));
        }
    }
    code
}

fn compare_component(unit: &Unit, slot: &Slot, kind: &Ident) -> TokenStream {
    let (Unit { walkon, support, .. }, name) = (unit, &slot.heading.name.text);
    let mut fields = Table::default();
    for component in slot.spawned_components() {
        for field in &component.fields {
            if component.name == *kind && field.value.draws() {
                fields.add(&field.name.text, (component, field));
            }
        }
    }
    let checks = fields.values().mapped(&|(component, field)| {
        let (path, ident) = (format!("{name}.{}", field.name.text), &field.ident);
        let ty = &component.ty;
        let place = quote_spanned! {generated_at(ty.span())=>
            &mut <#ty as #walkon::Machine>::data_mut(__component).#ident
        };
        quote! {{
            use #support::TypeOf as _;
            let __typed = #support::typed_by(|__component| (#place).__typed());
            let __values = __typed.read([__live, __fresh], |__data| &__data.#ident);
            if __typed.has_changed(__values[0], __values[1]) {
                __report(#path, __typed.change(__values[0]));
            }
        }}
    });
    let field = generated(&slot.heading.ident);
    let live = extract(unit, slot, kind, quote!(&self.#field));
    let fresh = extract(unit, slot, kind, quote!(&__drawn.#field));
    quote! {
        match (#live, #fresh) {
            (::core::option::Option::Some(__live), ::core::option::Option::Some(__fresh)) => { #(#checks)* }
            (::core::option::Option::None, ::core::option::Option::None) => {}
            _ => __report(#name, ::core::option::Option::None),
        }
    }
}
