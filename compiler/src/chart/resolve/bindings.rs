//! Resolves a guard whose `let` bindings are used by its transition's arguments or action.
//!
//! The bindings' types are never written, so no separate function could take them as parameters. The arguments and the
//! action are resolved as usual, and then their bodies move into a closure that the guard returns:
//!
//! ```text
//! match cx.cover(*id) {
//!     Some(spot) => Some(move |cx, event, __output_0| { if let Some(output) = __output_0 { *output = .. } .. }),
//!     _ => None,
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use walkon_model::{Call, Continuation, Input, Purpose, Transition};

use super::code::{Draft, Role, rewrite};
use super::resolver::Resolver;
use super::transition::Scope;
use crate::chart::rust::{Closure, Output, closure_parameters, output_parameter};
use crate::chart::tree::{self, Code};
use crate::syntax::host::in_editor;
use crate::syntax::let_chain::{Binding, LetChain, bindings, first_read};
use crate::syntax::tokens::{Append, generated_at, located_at, mentions, same_name};

/// A guard that binds, and which parts of its transition may read the bindings.
pub struct BindingGuard {
    code: Code,
    /// The bindings that shadow the context or a binding of the event, both of which the closure declares again.
    hiding: Vec<Binding>,
    pub reaches_arguments: bool,
    pub reaches_action: bool,
}

/// The guard of `written`, if its bindings are used later. `None` if a plain `bool` will do. Faulty code is reported
/// and replaced.
pub fn binding_guard(
    resolver: &mut Resolver,
    written: &mut tree::Transition,
    scope: &mut Scope,
) -> Option<BindingGuard> {
    let guard = written.guard.as_mut()?;
    let mut bound = bindings(&guard.tokens);
    if let Err(error) = LetChain::parse(&guard.tokens) {
        let placeholder = resolver.diagnostics.unknown_value(error);
        for Binding { name, .. } in &bound {
            scope.stand_ins.add(quote!(let #name = #placeholder; let _ = &#name;));
        }
        guard.tokens = placeholder;
        return None;
    }
    if written.purpose == Purpose::Requires {
        // Its `else` is taken when the pattern has not matched.
        return None;
    }
    // An editor must offer a binding before it has been typed.
    let may_read =
        |code: &TokenStream| bound.iter().any(|binding| in_editor() || mentions(code.clone(), &binding.name));
    let (code, mut reaches_arguments) = (guard.clone(), false);
    for arm in &mut written.arms {
        if let Some(weight) = &mut arm.weight {
            refuse_in_weight(resolver, weight, &bound);
        }
        for target in &arm.targets {
            reaches_arguments |= target.arguments.as_deref().unwrap_or_default().iter().any(may_read);
        }
    }
    let reaches_action = written.action.as_ref().is_some_and(|action| may_read(&action.tokens));

    let mut outer: Vec<&Ident> = Vec::new();
    outer.extend(resolver.header.context.as_ref().map(|context| &context.name));
    match &written.trigger {
        tree::Trigger::Event(pattern) => outer.extend(&pattern.bindings),
        tree::Trigger::Done(Some(pattern)) => outer.extend(&pattern.bindings),
        _ => {}
    }
    bound.retain(|binding| outer.iter().any(|name| same_name(name, &binding.name)));
    (reaches_arguments || reaches_action).then_some(BindingGuard {
        code,
        hiding: bound,
        reaches_arguments,
        reaches_action,
    })
}

fn refuse_in_weight(resolver: &mut Resolver, weight: &mut Code, bound: &[Binding]) {
    for Binding { name, .. } in bound {
        if let Some(span) = first_read(&weight.tokens, name) {
            let message = format!(
                "`{name}` is bound by the guard, and reaches only the targets' arguments and the action: \
                 work the weight out from the event, the context or data"
            );
            resolver.diagnostics.error(span, message);
            weight.tokens = quote!(1);
        }
    }
}

impl BindingGuard {
    /// Gives `transition`, which is otherwise whole, its guard and its continuation.
    pub fn finish(self, resolver: &mut Resolver, scope: &Scope, transition: &mut Transition) {
        let mut parts = Parts { draft: scope.draft(Role::Action, "continuation"), outputs: Vec::new() };
        let mut body = TokenStream::new();
        if self.reaches_arguments {
            body = parts.arguments(resolver, transition);
        }
        if let Some(action) = transition.action.as_mut().filter(|_| self.reaches_action) {
            let (_, statements) = parts.take(resolver, action);
            body.add(quote!({ #statements }));
        }

        let mut draft = scope.draft(Role::Query, "guard");
        draft.span = self.code.span;
        let condition = rewrite(resolver, &mut draft, &self.code.tokens);
        let (yes, no) = match in_editor() {
            true => (quote!(let _ = || { #body }; true), quote!(false)),
            false => (self.closure(resolver, scope, body), quote!(::core::option::Option::None)),
        };
        let body = match LetChain::parse(&condition) {
            Ok(Some(chain)) => chain.nest(yes, &no),
            _ => yes,
        };
        transition.guards.insert(0, draft.finish(resolver, Output::Bool, scope.matching(body)));

        let Parts { draft, outputs } = parts;
        let call = draft.finish(resolver, Output::Nothing, TokenStream::new());
        transition.continuation = Some(Box::new(Continuation { call, outputs: outputs.len() }));
        let functions = &mut resolver.rust.functions;
        if let (Some(signature), Some(guard)) = (functions.pop(), functions.last_mut()) {
            guard.closure = Some(Box::new(Closure { signature, outputs }));
            // The hint about a missing `self.` needs a nested method, which could not return the closure.
            guard.bare_data.clear();
        }
    }

    /// rustc works out which bindings to capture, so one that only the guard reads may borrow.
    fn closure(&self, resolver: &Resolver, scope: &Scope, body: TokenStream) -> TokenStream {
        let (mut before, mut inside) = (TokenStream::new(), TokenStream::new());
        for (index, Binding { name, is_mutable }) in self.hiding.iter().enumerate() {
            let (carrier, mutable) = (format_ident!("__hiding_{index}"), is_mutable.then(|| quote!(mut)));
            before.add(quote!(let _ = &#mutable #name; let #carrier = #name;));
            inside.add(quote!(let #mutable #name = #carrier; let _ = &#mutable #name;));
        }
        let context = resolver.header.context.as_ref().map(|context| &context.name).into_iter();
        let (parameters, body) = (closure_parameters(), scope.matching(quote!(#inside #body)));
        let mut closure = quote_spanned! {generated_at(self.code.span)=>
            move |#parameters| { #(let _ = &#context;)* #body }
        };
        // An owned value of a generic type need not be `'static`. There the closure's type alone refuses a borrow.
        let is_generic = !resolver.header.generics.params.is_empty()
            || resolver.header.context.as_ref().is_some_and(|context| context.ty.parameter.is_some());
        if !is_generic {
            let (walkon, span) = (resolver.walkon, generated_at(self.code.span));
            let walkon = located_at(walkon.clone(), span);
            closure = quote_spanned!(span=> #walkon::__private::a_guard_binds_only_owned_values(#closure));
        }
        quote!(#before ::core::option::Option::Some(#closure))
    }
}

/// What the closure is made of.
struct Parts {
    draft: Draft,
    outputs: Vec<Output>,
}

impl Parts {
    /// Takes the function of `call` out of the chart's Rust, and gives its output and body.
    fn take(&mut self, resolver: &mut Resolver, call: &mut Call) -> (Output, TokenStream) {
        self.draft.needs.include(&call.needs);
        call.input = Input::Bindings(self.outputs.len());
        let functions = &mut resolver.rust.functions;
        let index = functions.iter().rposition(|function| function.name == call.function.plain());
        let function = index.map(|index| functions.remove(index));
        function.map_or((Output::Nothing, quote!()), |function| (function.output, function.body))
    }

    /// The arms exclude each other, so that each can move the same binding.
    fn arguments(&mut self, resolver: &mut Resolver, transition: &mut Transition) -> TokenStream {
        let mut code = TokenStream::new();
        for arm in &mut transition.arms {
            let (mut wanted, mut statements) = (Vec::new(), TokenStream::new());
            for target in &mut arm.targets {
                let Some(call) = &mut target.arguments else { continue };
                let (name, (output, value)) =
                    (output_parameter(self.outputs.len()), self.take(resolver, call));
                self.outputs.push(output);
                statements.add(match in_editor() {
                    true => quote!(let _ = #value;),
                    false => {
                        quote!(if let ::core::option::Option::Some(output) = #name { *output = #value; })
                    }
                });
                wanted.push(if in_editor() { quote!(true) } else { quote!(#name.is_some()) });
            }
            if !wanted.is_empty() {
                code.add(quote!(if #(#wanted)||* { #statements } else));
            }
        }
        quote!(#code {})
    }
}
