//! Reports the misuses of `given`, `#[count]` and `ends with`.

use proc_macro2::Ident;
use walkon_model::suggest::did_you_mean;

use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::lists::List;
use crate::syntax::tokens::plain;
use crate::variants::declaration::Count;
use crate::variants::formula::{Formula, Value};
use crate::variants::model::Npc;

pub fn check(npc: &mut Npc, skipped_words: &[Ident], diagnostics: &mut Diagnostics) {
    for param in &npc.params {
        if let Value::Given(Some(default)) = &param.value.base {
            stands_alone(npc, default, "the default of a given value", diagnostics);
        }
    }
    for count in npc.counts.iter().flatten() {
        check_count(npc, count, diagnostics);
    }
    if let Some(name) = &npc.header.ends_with
        && npc.ending_slot().is_none()
        && !skipped_words.contains(name)
    {
        let hint = did_you_mean(&plain(name), &npc.slots.mapped(&|slot| slot.heading.name.text.as_str()));
        diagnostics.error(name.span(), format!("there is no slot `{name}` to end with{hint}"));
    }
    if npc.header.has_given {
        npc.slots.retain(|slot| {
            let name = &slot.heading.name;
            if name.text == "given" {
                let message =
                    "this would hide the `given(..)` that spawns the NPC: give the slot another name";
                diagnostics.error(name.span, message);
            }
            name.text != "given"
        });
    }
}

fn check_count(npc: &Npc, Count { low, high, inclusive }: &Count, diagnostics: &mut Diagnostics) {
    for end in [Some(low), high.as_ref()] {
        let Some(end) = end else { continue };
        stands_alone(npc, end, "a count", diagnostics);
        if end.constant().is_some_and(|number| number < 0.0 || number.fract() != 0.0) {
            diagnostics
                .error(end.span, "a count is a whole number of NPCs: for a share, write `#[weight(..)]`");
        }
    }
    if let (Some(fewest), Some(most)) = (low.constant(), high.as_ref().and_then(Formula::constant)) {
        if fewest > most {
            diagnostics.error(low.span, "this range is empty: write the lower end first");
        } else if fewest == most && !inclusive {
            diagnostics.error(low.span, "this range is empty: write `..=` to include its end");
        }
    }
}

/// Reports a draw or a parameter in `formula`, which is evaluated before any parameter is drawn.
fn stands_alone(npc: &Npc, formula: &Formula, what: &str, diagnostics: &mut Diagnostics) {
    if let Some(span) = formula.first_draw() {
        diagnostics.error(span, format!("{what} cannot draw: use a constant"));
    } else if let Some(name) = formula.variables().iter().find(|name| npc.param_named(name).is_some()) {
        diagnostics.error(name.span(), format!("{what} cannot use `{name}`: use a constant"));
    }
}
