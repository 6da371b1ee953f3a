//! Calls a function that holds the user's Rust, handing it the parts of the machine that it needs:
//!
//! ```text
//! if self.data.jumpy { <Door>::__entry_Open_5f1c09aa(context, &mut self.data.knocks, effects); }
//! ```

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use walkon_model::{Amount, Arm, CHART_DATA, Call, Condition, DataUse, Input, StateId, Stream, Transition};

use super::fields::stream_place;
use super::positions::{appears_active, is_active};
use super::unit::Unit;
use super::{marks, stopwatches};
use crate::chart::names::{field_variable, store_name};
use crate::syntax::emit::{int, only_if};
use crate::syntax::tokens::Append;

pub fn call(unit: &Unit, call: &Call, stream: Stream) -> TokenStream {
    call_or(unit, call, &stream_place(stream), None)
}

/// Like `call`, but drawing from the expression `stream`. State data is always present when it is used. Falling back on
/// `otherwise`, or else on the type's default, only avoids generating a panic.
pub fn call_or(
    unit: &Unit,
    call: &Call,
    stream: &TokenStream,
    otherwise: Option<TokenStream>,
) -> TokenStream {
    let (owner, function) = (unit.rust.ty(call.owner), unit.rust.ident(&call.function));
    invoke(unit, call, stream, otherwise, quote!(<#owner>::#function), Vec::new())
}

/// Calls `closure` with what `call` takes, and then with `more`.
pub fn call_closure(
    unit: &Unit,
    call: &Call,
    stream: Stream,
    closure: TokenStream,
    more: Vec<TokenStream>,
) -> TokenStream {
    invoke(unit, call, &stream_place(stream), None, closure, more)
}

fn invoke(
    unit: &Unit,
    call: &Call,
    stream: &TokenStream,
    otherwise: Option<TokenStream>,
    callee: TokenStream,
    mut more: Vec<TokenStream>,
) -> TokenStream {
    let borrow = if call.mutates { quote!(&mut) } else { quote!(&) };
    let mut arguments = arguments(unit, call, &borrow, stream);
    arguments.append(&mut more);
    let mut expression = quote!(#callee(#(#arguments),*));
    if let Some(host) = call.private_to.filter(|_| call.keeps_events_private()) {
        let (private, first, end) = (&unit.private, int(host.0), int(unit.chart[host].end.0));
        expression = quote! {
            ({ effects.speak_for(#first..#end); let value = #expression; effects.speak_for(#private::WHOLE_CHART); value })
        };
    }
    with_stores(unit, call, &borrow, expression, otherwise)
}

/// `expression`, with the state data that `call` needs in scope.
pub fn with_stores(
    unit: &Unit,
    call: &Call,
    borrow: &TokenStream,
    expression: TokenStream,
    otherwise: Option<TokenStream>,
) -> TokenStream {
    let mut stores = Vec::new();
    for store in call.needs.state_stores() {
        stores.push(store_name(unit.chart, store));
    }
    if stores.is_empty() {
        return expression;
    }
    let otherwise = otherwise.unwrap_or_else(|| quote!(::core::default::Default::default()));
    quote! {
        (match (#(#borrow self.#stores,)*) {
            (#(::core::option::Option::Some(#stores),)*) => #expression,
            _ => #otherwise,
        })
    }
}

/// The arguments that are the same wherever the code stands: the context, the input and the data.
pub fn first_arguments(unit: &Unit, call: &Call, borrow: &TokenStream) -> Vec<TokenStream> {
    let (needs, mut arguments) = (&call.needs, Vec::new());
    if call.context {
        arguments.push(quote!(context));
    }
    match call.input {
        Input::None | Input::Bindings(_) => {}
        Input::Event => arguments.push(quote!(event)),
        Input::Dt => arguments.push(quote!(dt)),
        Input::Request => arguments.push(quote!(request)),
    }
    for used in &needs.data {
        arguments.push(match used {
            DataUse::Earlier(_, field) => {
                let variable = field_variable(&unit.rust.ident(field));
                quote!(&#variable)
            }
            DataUse::Field(store, field) => {
                let (place, field) = (store_name(unit.chart, *store), unit.rust.generated(field));
                if *store == CHART_DATA {
                    quote!(#borrow self.#place.#field)
                } else {
                    quote!(#borrow #place.#field)
                }
            }
            DataUse::Store(store) => store_name(unit.chart, *store).into_token_stream(),
        });
    }
    arguments
}

pub fn arguments(unit: &Unit, call: &Call, borrow: &TokenStream, stream: &TokenStream) -> Vec<TokenStream> {
    let (needs, mut arguments) = (&call.needs, first_arguments(unit, call, borrow));
    for state in &needs.tested_states {
        arguments.push(if let Some(state) = *state { appears_active(unit, state) } else { quote!(false) });
    }
    arguments.extend(needs.stopwatch.map(|state| stopwatches::get(unit, state)));
    if let literals @ [_, ..] = &needs.literals[..] {
        arguments.push(quote!(&[#(#literals),*]));
    }
    arguments.append(&mut last_arguments(unit, call, stream));
    arguments
}

/// The arguments through which the code draws, and makes and cancels events.
pub fn last_arguments(unit: &Unit, Call { needs, .. }: &Call, stream: &TokenStream) -> Vec<TokenStream> {
    let mut arguments = Vec::new();
    if needs.draws {
        arguments.push(quote!(&mut #stream));
    }
    if needs.effects() {
        arguments.push(quote!(effects));
    }
    if needs.posts {
        arguments.push(quote!(&mut self.sent));
    }
    if needs.cancels_deferred {
        // A sub-chart may cancel what only some of its users defer.
        arguments.push(if unit.layout.defers { quote!(&mut self.deferred) } else { quote!(&mut [(); 0]) });
    }
    arguments
}

/// Runs each of `actions` whose switches are on.
pub fn statements(unit: &Unit, actions: &[Call], stream: Stream) -> TokenStream {
    let mut code = TokenStream::new();
    for action in actions {
        let expression = call(unit, action, stream);
        code.add(only_if(&conditions(unit, &action.only_if), quote!(#expression;)));
    }
    code
}

/// An expression for each of `all`.
pub fn conditions(unit: &Unit, all: &[Condition]) -> Vec<TokenStream> {
    let mut tests = Vec::new();
    for condition in all {
        tests.push(match condition {
            Condition::Outside(state) => {
                let is_active = is_active(unit, *state);
                quote!(!#is_active)
            }
            Condition::Marked(mark) => marks::get(unit, *mark),
            Condition::Not(inner) => {
                let inner = conditions(unit, inner);
                quote!(!(#(#inner)&&*))
            }
            Condition::Switch { store, name } => {
                let (place, name) = (store_name(unit.chart, *store), unit.rust.generated(name));
                match *store {
                    CHART_DATA => quote!(self.#place.#name),
                    _ => quote!(self.#place.as_ref().is_some_and(|data| data.#name)),
                }
            }
        });
    }
    tests
}

/// The tests that `state` has not been stopped, and does not wait to retry.
pub fn is_under_way(unit: &Unit, state: StateId) -> Vec<TokenStream> {
    if unit.chart[state].is_tracked { conditions(unit, &Condition::is_under_way(state)) } else { Vec::new() }
}

/// The tests that `transition` and at least one of its arms are there, as the switches are set.
pub fn is_switched_on(unit: &Unit, transition: &Transition) -> Vec<TokenStream> {
    has_arm(unit, transition, &transition.only_if, &|arm| conditions(unit, &arm.only_if))
}

/// The tests that `transition` is switched on, and that at least one of its arms is open.
pub fn is_open(unit: &Unit, transition: &Transition) -> Vec<TokenStream> {
    has_arm(unit, transition, transition.tried_only_if(), &|arm| is_arm_open(unit, arm))
}

pub fn is_arm_open(unit: &Unit, arm: &Arm) -> Vec<TokenStream> {
    [conditions(unit, &arm.only_if), conditions(unit, &arm.open_if)].concat()
}

fn has_arm(
    unit: &Unit,
    transition: &Transition,
    only_if: &[Condition],
    tests_of: &dyn Fn(&Arm) -> Vec<TokenStream>,
) -> Vec<TokenStream> {
    let (mut tests, mut arms) = (conditions(unit, only_if), Vec::new());
    for arm in &transition.arms {
        let own = tests_of(arm);
        if own.is_empty() {
            return tests;
        }
        arms.push(quote!(#(#own)&&*));
    }
    tests.push(quote!((#(#arms)||*)));
    tests
}

/// An `f64`: the last of `amounts` whose switches are on, or else `default`.
pub fn amount(unit: &Unit, amounts: &[Amount], stream: Stream, default: TokenStream) -> TokenStream {
    let mut value = default;
    for Amount { call, .. } in amounts {
        let (switches, own) = (conditions(unit, &call.only_if), number(unit, call, stream));
        value = if switches.is_empty() { own } else { quote!(if #(#switches)&&* { #own } else { #value }) };
    }
    value
}

/// The `f64` that `function` gives.
pub fn number(unit: &Unit, function: &Call, stream: Stream) -> TokenStream {
    let (private, value) = (&unit.private, call(unit, function, stream));
    quote!(#private::only_number(#value))
}
