//! Works out the one type that holds a slot's component in every variant.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::Path;

use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::{camel_case, same_name};
use crate::variants::declaration::Filling;
use crate::variants::model::{Npc, Slot};

pub fn settle_types(npc: &mut Npc, diagnostics: &mut Diagnostics) {
    let variants = npc.variant_ids();
    let mut enums = vec![String::new(), "Params".to_owned(), "Variant".to_owned()];
    for slot in &mut npc.slots {
        let may_be_empty =
            |filling: &Option<Filling>| filling.as_ref().is_none_or(|filling| filling.condition.is_some());
        slot.optional = slot.later.may_be_empty
            || variants.iter().any(|&variant| may_be_empty(slot.filling.get(variant)));
        collect_kinds(slot, diagnostics);

        let suffix = camel_case(&slot.heading.name.text);
        if slot.kinds.len() > 1 && enums.contains(&suffix) {
            let message = format!(
                "this slot's enum would be a second `{}{suffix}`: give the slot another name",
                npc.header.name
            );
            diagnostics.error(slot.heading.name.span, message);
            slot.kinds.truncate(1);
        } else if slot.kinds.len() > 1 {
            enums.push(suffix);
        }
    }
}

fn collect_kinds(slot: &mut Slot, diagnostics: &mut Diagnostics) {
    let spelling = |ty: &Path| ty.to_token_stream().to_string().replace("r#", "").replace(' ', "");
    let mut kinds: Vec<(Ident, Path)> = Vec::new();
    for component in slot.components() {
        match kinds.iter().find(|(name, _)| same_name(name, &component.name)) {
            None => kinds.push((component.name.clone(), component.ty.clone())),
            Some((name, ty)) if spelling(ty) != spelling(&component.ty) => {
                let message = format!(
                    "in this slot `{name}` already means `{}`: spell it the same way, or label it, \
                     as in `one_of {{ Other: 1 => {} }}`",
                    spelling(ty),
                    spelling(&component.ty)
                );
                diagnostics.error(component.name.span(), message);
            }
            Some(_) => {}
        }
    }
    slot.kinds = kinds;
}
