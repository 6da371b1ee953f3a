//! Generates the `match` through which the interpreter calls each piece of the user's Rust by number:
//!
//! ```text
//! 3 => { let data_of_Chase = self.data_of_Chase.as_ref()?; return Answer::holds(<Guard>::__guard_Chase_3e9a(context, data_of_Chase, input.is_in(0))); }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use walkon_model::{Call, DataUse, Input, Piece, Role, Transition};

use super::stores::{made, spread};
use crate::chart::generate::calls::{first_arguments, last_arguments};
use crate::chart::generate::status::without_bindings;
use crate::chart::generate::unit::Unit;
use crate::chart::names::{field_variable, store_name};
use crate::syntax::emit::{int, none};
use crate::syntax::tokens::Append;

/// The locals that keep what guards have bound, and the arms of a `match` on a piece's number.
#[derive(Default)]
pub struct Arms {
    pub locals: TokenStream,
    pub run: TokenStream,
    /// Runs the continuation of a guard that has bound something.
    pub go_on: TokenStream,
}

pub fn arms(unit: &Unit) -> Arms {
    let (private, mut arms) = (&unit.private, Arms::default());
    for (number, Piece { call, role }) in unit.chart.distinct_pieces().into_iter().enumerate() {
        let (bound, value, answer) =
            (format_ident!("bound_{number}"), invoke(unit, call), quote!(#private::hot::Answer));
        let (number, setup) = (int(number), setup(unit, call));
        let code = match role {
            Role::Guard => quote!(return #answer::holds(#value);),
            Role::Action => quote!(#value;),
            Role::Delay => quote!(return #answer::delay(#value);),
            Role::Numbers => quote!(return #answer::numbers(#value);),
            Role::Arguments(store) => spread(unit, store, value),
            Role::Value(store, index) => {
                let local = made(store, index);
                quote!(#local = ::core::option::Option::Some(#value);)
            }
            Role::Claim(store, index) => {
                let (local, place) = (made(store, index), store_name(unit.chart, store));
                let name = unit.rust.generated(&unit.chart[store].fields[index].name);
                quote! {
                    let request = input.request?.with(self.#place.as_ref().map(|data| &data.#name));
                    let (takes, key) = (request.deed == #private::Deed::Take, #value);
                    let is_found = key.is_some();
                    if takes { #local = key; }
                    return #answer::holds(is_found);
                }
            }
            Role::Binding(transition) => {
                let go_on = continuation(unit, transition, quote!(#bound.take(input.transition)?));
                arms.locals.add(quote!(let mut #bound = #private::hot::Bound::new();));
                arms.go_on.add(quote!(#number => { #go_on }));
                quote!(return #answer::holds(#bound.keep(input.transition, #value));)
            }
        };
        arms.run.add(quote!(#number => { #setup #code }));
    }
    arms
}

/// The arms for what a status can ask, which is through `&self`.
pub fn questions(unit: &Unit) -> TokenStream {
    let (private, mut arms) = (&unit.private, TokenStream::new());
    for (number, Piece { call, role }) in unit.chart.distinct_pieces().into_iter().enumerate() {
        let value = invoke(unit, call);
        let answer = match role {
            _ if call.input != Input::None => continue,
            Role::Guard => quote!(holds(#value)),
            Role::Numbers => quote!(numbers(#value)),
            Role::Binding(transition) => {
                let holds = without_bindings(unit, &quote!(#private::status), transition, value);
                quote!(holds(#holds))
            }
            _ => continue,
        };
        let (number, setup) = (int(number), setup(unit, call));
        arms.add(quote!(#number => { #setup return #private::hot::Answer::#answer; }));
    }
    arms
}

fn continuation(unit: &Unit, transition: &Transition, closure: TokenStream) -> TokenStream {
    let Some(continuation) = &transition.continuation else { return quote!() };
    let (mut code, mut arguments, mut after) =
        (setup(unit, &continuation.call), arguments(unit, &continuation.call), TokenStream::new());
    for (index, store) in unit.chart.outputs_of(transition).into_iter().enumerate() {
        let (output, index, none) = (format_ident!("output_{index}"), int(index), none());
        let Some(store) = store else {
            arguments.push(none);
            continue;
        };
        code.add(quote!(let mut #output = #none;));
        arguments.push(quote!(input.outputs.contains(&#index).then_some(&mut #output)));
        after.add(spread(unit, store, quote!(#output)));
    }
    quote!(#code (#closure)(#(#arguments),*); #after)
}

/// Declares the locals that the arguments of `call` name. Without one of them it is not made.
fn setup(unit: &Unit, call: &Call) -> TokenStream {
    let mut code = match call.input {
        Input::Event => quote!(let event = event?;),
        Input::Dt => quote!(let dt = input.dt;),
        Input::None | Input::Bindings(_) | Input::Request => quote!(),
    };
    for store in call.needs.state_stores() {
        let (place, borrow) =
            (store_name(unit.chart, store), if call.mutates { quote!(as_mut) } else { quote!(as_ref) });
        code.add(quote!(let #place = self.#place.#borrow()?;));
    }
    for used in &call.needs.data {
        if let DataUse::Earlier(store, name) = used {
            let local = made(*store, unit.chart[*store].position(name.plain()).unwrap_or_default());
            let variable = field_variable(&unit.rust.ident(name));
            code.add(quote!(let #variable = #local.as_ref()?;));
        }
    }
    code
}

fn invoke(unit: &Unit, call: &Call) -> TokenStream {
    let (owner, function, arguments) =
        (unit.rust.ty(call.owner), unit.rust.ident(&call.function), arguments(unit, call));
    quote!(<#owner>::#function(#(#arguments),*))
}

fn arguments(unit: &Unit, call: &Call) -> Vec<TokenStream> {
    let mut arguments = first_arguments(unit, call, &if call.mutates { quote!(&mut) } else { quote!(&) });
    for index in (0..call.needs.tested_states.len()).map(int) {
        arguments.push(quote!(input.is_in(#index)));
    }
    arguments.extend(call.needs.stopwatch.map(|_| quote!(input.elapsed)));
    arguments.extend((!call.needs.literals.is_empty()).then(|| quote!(input.literals)));
    arguments.append(&mut last_arguments(unit, call, &quote!(*input.stream)));
    arguments
}
