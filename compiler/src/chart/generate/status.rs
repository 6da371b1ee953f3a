//! Generates `Step::status`, which exposes the machine's fields and evaluates guards. The runtime builds the report:
//!
//! ```text
//! let mut snapshot = Snapshot::of(self, "0 0 1 0 ");
//! snapshot.timers = self.timers.slots();
//! snapshot.datum(0, Shown(&self.data.knocks).debug());
//! snapshot.status(&|question, stream| match question { 0 => flag(<Door>::__guard_Shut_3e9a(context)), _ => None })
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{CHART_DATA, Call, Question, StoreId, Transition};

use super::calls::{arguments, with_stores};
use super::fields::{MachineField, backlogs};
use super::unit::Unit;
use super::{hot, stopwatches};
use crate::chart::names::store_name;
use crate::syntax::emit::{int, none};
use crate::syntax::status::{lagging_status_methods, status_method};
use crate::syntax::tokens::{Append, join};

pub fn status(unit: &Unit) -> TokenStream {
    let Unit { walkon, private, .. } = unit;
    let (support, context, places) =
        (quote!(#private::status), &unit.context.ty, unit.layout.places(unit.chart));
    let (contents, answers) =
        (join(&[arrays(unit), data(unit, &support), events(unit, &support)]), answers(unit, &support));
    let reloaded = hot::status(unit);
    let body = quote! {
        let mut snapshot = #support::Snapshot::of(self, #places);
        #contents
        #reloaded
        snapshot.status(#answers)
    };
    match unit.layout.stopwatches.is_empty() {
        true => status_method(walkon, context, body),
        false => lagging_status_methods(walkon, context, quote!(#support::after({ #body }, lag))),
    }
}

fn arrays(Unit { layout, .. }: &Unit) -> TokenStream {
    let mut code = TokenStream::new();
    for (length, statement) in [
        (layout.room.timer_slots, quote!(snapshot.timers = self.timers.slots();)),
        (layout.room.kept_slots, quote!(snapshot.kept_timers = self.kept_timers.slots();)),
        (layout.room.stopwatches, quote!(snapshot.stopwatches = self.stopwatches.slots();)),
        (layout.room.mark_bytes, quote!(snapshot.marks = self.marks.bytes();)),
        (layout.room.history_slots, quote!(snapshot.history(&self.history);)),
    ] {
        if length > 0 {
            code.add(statement);
        }
    }
    code
}

/// Every field of every store that is there, in order.
fn data(unit: &Unit, support: &TokenStream) -> TokenStream {
    let mut code = TokenStream::new();
    for index in 0..unit.chart.stores.len() {
        let (store, number, mut fields) = (StoreId(index), int(index), TokenStream::new());
        for field in &unit.chart[store].fields {
            let name = unit.rust.generated(&field.name);
            fields.add(quote!(snapshot.datum(#number, #support::Shown(&data.#name).debug());));
        }
        let place = store_name(unit.chart, store);
        code.add(match store {
            _ if fields.is_empty() => fields,
            CHART_DATA => quote!(let data = &self.#place; #fields),
            _ => quote!(if let ::core::option::Option::Some(data) = &self.#place { #fields }),
        });
    }
    code
}

/// The events that the machine stores. One without `Debug` goes by its variant, if the chart names that.
fn events(unit: &Unit, support: &TokenStream) -> TokenStream {
    let (backlogs, event, mut names) = (backlogs(unit), &unit.event, Vec::new());
    if backlogs.is_empty() {
        return quote!();
    }
    for kind in &unit.lowered.event_kinds {
        names.extend(kind.variant.map(|variant| variant.name.plain()));
    }
    let kind = if names.is_empty() { int(0) } else { quote!(Self::__classify(event).0) };
    let mut code = quote! {
        let text = |event: &#event| #support::event_text(#support::Shown(event).debug(), &[#(#names),*], #kind);
    };
    for MachineField { name, .. } in &backlogs {
        code.add(quote!(snapshot.#name(&self.#name, &text);));
    }
    code
}

fn answers(unit: &Unit, support: &TokenStream) -> TokenStream {
    let (mut arms, questions, none) = (TokenStream::new(), unit.chart.questions(), none());
    for (number, &question) in questions.iter().enumerate() {
        let answer = match question {
            Question::Guard(transition, index) => {
                let mut holds = ask(unit, &transition.guards[index]);
                if index == 0 {
                    holds = without_bindings(unit, support, transition, holds);
                }
                quote!(#support::flag(#holds))
            }
            Question::Amount(call) => {
                let value = ask(unit, call);
                quote!(#support::number(#value))
            }
            Question::Switch(store, name) => {
                let (place, name) = (store_name(unit.chart, store), unit.rust.generated(name));
                let data =
                    if store == CHART_DATA { quote!(self.#place) } else { quote!(self.#place.as_ref()?) };
                quote!(#support::Shown(&#data.#name).switch())
            }
        };
        let pattern = int(number);
        arms.add(quote!(#pattern => #answer,));
    }
    if arms.is_empty() {
        quote!(&#support::no_answer)
    } else {
        quote!(&|question, stream| match question { #arms _ => #none })
    }
}

/// Calls `call` with the runtime's spare random stream, adding the time that a sleeping crowd member has missed.
fn ask(unit: &Unit, call: &Call) -> TokenStream {
    let (owner, function, none) = (unit.rust.ty(call.owner), unit.rust.ident(&call.function), none());
    let mut arguments = arguments(unit, call, &quote!(&), &quote!(*stream));
    if let Some(state) = call.needs.stopwatch {
        let elapsed = stopwatches::get(unit, state).to_string();
        for argument in &mut arguments {
            if argument.to_string() == elapsed {
                argument.add(quote!(.saturating_add(lag)));
            }
        }
    }
    // State data is missing only after a load, until the next step.
    with_stores(
        unit,
        call,
        &quote!(&),
        quote!(<#owner>::#function(#(#arguments),*)),
        Some(quote!(return #none)),
    )
}

/// A guard that binds returns a closure, and is generic in the closure's parameters. A call that never runs lets rustc
/// infer those types.
pub fn without_bindings(
    unit: &Unit,
    support: &TokenStream,
    transition: &Transition,
    guard: TokenStream,
) -> TokenStream {
    let Some(continuation) = &transition.continuation else { return guard };
    let (needs, event, any) = (&continuation.call.needs, &unit.event, quote!(#support::never()));
    let mut generic = Vec::new();
    for (is_used, stand_in) in [
        (needs.effects(), quote!(no_effects)),
        (needs.posts, quote!(no_post)),
        (needs.cancels_deferred, quote!(no_deferred)),
    ] {
        if is_used {
            generic.push(quote!(#support::#stand_in::<#event>()));
        }
    }
    let count = arguments(unit, &continuation.call, &quote!(), &quote!()).len();
    let (plain, outputs) = (vec![&any; count - generic.len()], vec![&any; continuation.outputs]);
    quote!(#support::binds(#guard, |continuation| continuation(#(#plain,)* #(#generic,)* #(#outputs),*)))
}
