//! The index of a set of rules [for rust-analyzer](crate::syntax::editor):
//!
//! ```text
//! fn __index(&self) {
//!     let _ = (10, self.caution);
//!     let _ = (any::<MoraleInputs>().enemy, __sets_0::near);
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::generate::{adopt_self, type_name};
use super::model::{Condition, Field, RuleSet, Target};
use crate::syntax::editor::{any, contained, renamed_with};
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, generated, plain};

pub fn index(rules: &RuleSet, walkon: &TokenStream) -> TokenStream {
    let (name, mut code) = (generated(&rules.heading.name), TokenStream::new());
    for Field { ty, default, .. } in &rules.fields {
        if let Some(value) = default {
            let value = contained(value.clone(), walkon);
            code.add(quote!(let _: #ty = #value;));
        }
    }
    for variable in rules.inputs.iter().chain(&rules.outputs) {
        let mut lists = variable.range.as_deref().unwrap_or_default().mapped(&|end| &end.value);
        lists.append(&mut variable.sets.mapped(&|set| &set.arguments));
        for list in lists {
            let list = contained(adopt_self(quote!((#list))), walkon);
            code.add(quote!(let _ = #list;));
        }
    }
    let [inputs, verdict] = ["inputs", "verdict"].map(|suffix| type_name(rules, suffix));
    let mut made = rules.outputs.mapped(&|output| type_name(rules, &plain(&output.heading.name)));
    made.extend([inputs.clone(), verdict.clone()]);
    let made = made.mapped(&|ty| renamed_with(&rules.heading.name, ty));
    code.add(quote!(#(let _: #made;)*));
    let (inputs, verdict) = (any(&quote!(#inputs), walkon), any(&quote!(#verdict), walkon));
    for rule in &rules.rules {
        code.add(condition_uses(&rule.condition, &inputs));
        for (target, words) in rule.targets.iter().zip(&rule.target_words) {
            let output = match (target, &words[..]) {
                (Target::Set { output, .. }, [_]) => Some(generated(&rules.outputs[*output].heading.name)),
                _ => None,
            };
            let output = output.map(|output| quote!(.#output));
            code.add(quote!(let _ = #verdict #output #(.#words)*;));
        }
    }
    // No generated type has a field for an input's sets, so declare a function for each set for the editor to find.
    let sets = rules.inputs.mapped_with_index(&|index, input| {
        let (module, names) = (format_ident!("__sets_{index}"), input.sets.mapped(&|set| &set.heading.name));
        let docs = input.sets.mapped(&|set| &set.heading.attributes.docs);
        quote!(mod #module { #(#docs pub fn #names() {})* })
    });
    quote!(const _: () = { impl #name { fn __index(&self) { #code } } #(#sets)* };)
}

fn condition_uses(condition: &Condition, inputs: &TokenStream) -> TokenStream {
    match condition {
        Condition::Is { input, words: [variable, set], .. } => {
            let module = format_ident!("__sets_{input}");
            quote!(let _ = (#inputs.#variable, #module::#set);)
        }
        Condition::Hedged(_, inner) => condition_uses(inner, inputs),
        Condition::Joined(_, operands) => {
            let uses = operands.mapped(&|operand| condition_uses(operand, inputs));
            quote!(#(#uses)*)
        }
    }
}
