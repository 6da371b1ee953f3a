//! The type of a slot, and the ways to reach the component in it.
//!
//! ```text
//! match &mut self.weapon {
//!     Some(GuardWeapon::Bow(component)) => <Bow as Machine>::elapse(component, time),
//!     Some(GuardWeapon::Club(component)) => <Club as Machine>::elapse(component, time),
//!     None => {}
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Path;

use super::unit::{Unit, companion};
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, camel_case, generated, join};
use crate::variants::model::Slot;

/// The enum of the slot's alternatives, if it has several.
pub fn slot_enum(unit: &Unit, slot: &Slot) -> Option<Ident> {
    (slot.kinds.len() > 1).then(|| companion(unit.npc, &camel_case(&slot.heading.name.text)))
}

/// Wraps `component` in the slot's enum and `Some`, as needed. The result is valid as an expression or a pattern.
pub fn holding(unit: &Unit, slot: &Slot, kind: &Ident, component: TokenStream) -> TokenStream {
    let kind = generated(kind);
    let occupant = match slot_enum(unit, slot) {
        Some(alternatives) => quote!(#alternatives::#kind(#component)),
        None => component,
    };
    if slot.optional { quote!(::core::option::Option::Some(#occupant)) } else { occupant }
}

pub fn slot_type(unit: &Unit, slot: &Slot) -> TokenStream {
    let ty = occupant_type(unit, slot);
    if slot.optional { quote!(::core::option::Option<#ty>) } else { ty }
}

/// The slot's type without its `Option`: the component's type, or the enum of the alternatives.
pub fn occupant_type(unit: &Unit, slot: &Slot) -> TokenStream {
    match slot_enum(unit, slot) {
        Some(alternatives) => quote!(#alternatives),
        None => join(&slot.kinds.mapped(&|(_, ty)| quote!(#ty))),
    }
}

/// Generates `action` for each component that is present, with the local `component` bound to a borrow of it.
pub fn each_component(
    unit: &Unit,
    borrow: TokenStream,
    action: &dyn Fn(usize, &Path) -> TokenStream,
) -> TokenStream {
    let mut code = TokenStream::new();
    for (index, slot) in unit.npc.slots.iter().enumerate() {
        let field = generated(&slot.heading.ident);
        code.add(with_component(unit, slot, quote!(#borrow self.#field), &|_, ty| action(index, ty)));
    }
    code
}

/// Generates a `match` on `value`, a borrow of the slot's field, that runs `action` with `component` bound.
pub fn with_component(
    unit: &Unit,
    slot: &Slot,
    value: TokenStream,
    action: &dyn Fn(&Ident, &Path) -> TokenStream,
) -> TokenStream {
    let arms = slot.kinds.mapped(&|(kind, ty)| {
        let (pattern, action) = (holding(unit, slot, kind, quote!(component)), action(kind, ty));
        quote!(#pattern => #action,)
    });
    let absent = slot.optional.then(|| quote!(::core::option::Option::None => {}));
    quote!(match #value { #(#arms)* #absent })
}

/// Generates code that seeds the component in `value` with the slot's random stream, derived from the local `key`.
pub fn seed_slot(unit: &Unit, slot: &Slot, value: TokenStream) -> TokenStream {
    with_component(unit, slot, value, &|_, ty| seed_component(unit, slot, ty))
}

/// Like `seed_slot`, for a local `&mut` called `component`.
pub fn seed_component(unit: &Unit, slot: &Slot, ty: &Path) -> TokenStream {
    let (walkon, support, name) = (unit.walkon, &unit.support, &slot.heading.name.original);
    quote!(<#ty as #walkon::Machine>::seed(component, key.stream(const { #support::NameHash::of(#name) })))
}

/// An expression that gives `Some(component)` if `value`, the slot's field, holds this `kind`, and otherwise `None`.
pub fn extract(unit: &Unit, slot: &Slot, kind: &Ident, value: TokenStream) -> TokenStream {
    let pattern = holding(unit, slot, kind, quote!(component));
    quote!(match #value { #pattern => ::core::option::Option::Some(component), _ => ::core::option::Option::None })
}
