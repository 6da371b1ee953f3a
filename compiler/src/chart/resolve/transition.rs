//! One transition: its trigger, guard, targets and action.

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Error;
use walkon_model::{
    Arm, Call, Delay, Input, ROOT, Semantics, Signal, SignalKind, StateId, Target, Timer, Transition,
    TransitionId, Trigger, Variant, Weight,
};

use super::bindings::binding_guard;
use super::code::{Draft, Role, condition, duration, rewrite, statements};
use super::resolver::Resolver;
use super::{events, targets};
use crate::chart::names::struct_literal;
use crate::chart::rust::Output;
use crate::chart::tree::{self, Code};
use crate::syntax::duration::constant;
use crate::syntax::host::in_editor;
use crate::syntax::let_chain;
use crate::syntax::numbers::{number, plain_number};
use crate::syntax::quotation::{location, quotation};
use crate::syntax::tokens::{Append, generated_at, mentions};

/// What the functions of one transition have in common.
#[derive(Clone)]
pub(super) struct Scope {
    source: StateId,
    /// Sets it apart from the transitions that have functions before it.
    number: usize,
    allows: TokenStream,
    /// The pattern, if it binds or tests more than the variant.
    pattern: Option<TokenStream>,
    /// Whether the pattern turns some events of its variants away.
    is_refutable: bool,
    /// The bindings that some part of the transition uses.
    used_bindings: Vec<Ident>,
    /// Declares the names that a refused `let` in the guard would have bound.
    pub stand_ins: TokenStream,
    /// Whether the code will move into its guard's closure, which matches the pattern for it.
    is_in_closure: bool,
}

impl Scope {
    pub fn draft(&self, role: Role, purpose: &'static str) -> Draft {
        let mut draft = Draft::new(role, purpose, self.source);
        draft.allows = self.allows.clone();
        if let Some(pattern) = &self.pattern {
            draft.input = Some((Input::Event, format_ident!("event")));
            draft.pattern = in_editor().then(|| (self.number, pattern.clone()));
            draft.fingerprint.add_tokens(pattern.clone());
        }
        draft
    }

    /// `body` with the pattern's bindings in scope.
    pub fn matching(&self, body: TokenStream) -> TokenStream {
        if self.is_in_closure {
            return body;
        }
        let Self { stand_ins, used_bindings, .. } = self;
        let Some(pattern) = self.pattern.as_ref().filter(|_| !in_editor()) else {
            return quote!(#stand_ins #body);
        };
        // A binding that only the guard reads must not be called unused in the action.
        quote! {
            match event {
                #pattern => { #(let _ = &#used_bindings;)* #stand_ins #body }
                _ => ::core::default::Default::default(),
            }
        }
    }
}

/// `None` if its trigger is faulty, or is an event that a `#[cfg]` leaves out.
pub fn transition(
    resolver: &mut Resolver,
    source: StateId,
    mut written: tree::Transition,
) -> Option<Transition> {
    let errors_before = resolver.diagnostics.error_count();
    let mut scope = Scope {
        source,
        number: resolver.rust.functions.len(),
        allows: written.attributes.allows(),
        pattern: None,
        is_refutable: false,
        used_bindings: Vec::new(),
        stand_ins: TokenStream::new(),
        is_in_closure: false,
    };
    let code = all_code(&written);
    let binding = binding_guard(resolver, &mut written, &mut scope);
    let Some(trigger) = trigger(resolver, &mut written, &code, &mut scope) else {
        let has_error =
            resolver.diagnostics.error_count() > errors_before || resolver.has_reported_missing_events;
        // Otherwise `#[cfg]` has left its event out, and its code must go too.
        if has_error || written.is_broken {
            keep_code_for_editor(resolver, &written, &scope);
        }
        for arm in &written.arms {
            for target in &arm.targets {
                let name = targets::without_path(resolver, &target.outer, &target.name);
                targets::target(resolver, &name);
            }
        }
        return None;
    };

    let mut guards = Vec::new();
    if binding.is_none() && (written.guard.is_some() || scope.pattern.is_some()) {
        guards.push(guard(resolver, written.guard.as_ref(), &scope));
    }
    let (mut of_arms, mut of_action) = (scope.clone(), scope.clone());
    if let Some(binding) = &binding {
        (of_arms.is_in_closure, of_action.is_in_closure) =
            (binding.reaches_arguments, binding.reaches_action);
    }
    let (weights, mut arms, mut has_lost_target) =
        (weights(resolver, &written.arms, &scope), Vec::new(), false);
    for (index, written) in written.arms.iter().enumerate() {
        arms.push(arm(resolver, index, written, &of_arms));
        has_lost_target |= arms[index].targets.len() < written.targets.len();
    }
    let action = written.action.as_ref().map(|code| action(resolver, code, &of_action));
    let mut transition = Transition {
        // It gets its own when the chart is next linked.
        id: TransitionId(0),
        source,
        site: resolver.rust.site(written.span),
        location: location(written.span),
        trigger,
        only_if: Vec::new(),
        guards,
        weights,
        arms,
        action,
        continuation: None,
        defers: matches!(written.trigger, tree::Trigger::Defer(_)),
        keeps_latest: written.keeps_latest,
        may_rest: !resolver.header.is_scxml,
        is_imported: false,
        made_by: resolver.origin.made_by.clone(),
        is_broken: written.is_broken || has_lost_target || resolver.diagnostics.error_count() > errors_before,
    };
    if let Some(action) = &mut transition.action
        && (written.may_test_exited || resolver.header.may_test_exited)
    {
        action.needs.checked_tests.clear();
    }
    if let Some(binding) = binding {
        binding.finish(resolver, &scope, &mut transition);
        transition.is_broken |= resolver.diagnostics.error_count() > errors_before;
    }
    Some(transition)
}

/// `code` is all the Rust that can see a pattern's bindings.
fn trigger(
    resolver: &mut Resolver,
    written: &mut tree::Transition,
    code: &TokenStream,
    scope: &mut Scope,
) -> Option<Trigger> {
    Some(match &mut written.trigger {
        tree::Trigger::Event(stand_in) if stand_in.alternatives.is_empty() => return None,
        tree::Trigger::Event(pattern) | tree::Trigger::Defer(pattern) => {
            Trigger::Event(cases(resolver, pattern, written.span, code, scope)?)
        }
        tree::Trigger::Timer { delay, repeats } => {
            Trigger::Timer(Box::new(timer(resolver, delay, *repeats, scope)))
        }
        tree::Trigger::Done => Trigger::Signal(Signal { kind: SignalKind::Done, state: scope.source }),
        tree::Trigger::Signal(kind, name) => {
            Trigger::Signal(Signal { kind: *kind, state: targets::state(resolver, name)? })
        }
        tree::Trigger::Eventless => Trigger::Eventless { is_when: written.is_when },
    })
}

fn cases(
    resolver: &mut Resolver,
    pattern: &mut tree::Pattern,
    span: Span,
    code: &TokenStream,
    scope: &mut Scope,
) -> Option<Vec<Option<Variant>>> {
    let tokens = events::pattern(resolver, pattern, span)?;
    let (mut cases, mut has_payload) = (Vec::new(), false);
    for alternative in &pattern.alternatives {
        cases.push(alternative.variant.as_ref().map(|written| {
            has_payload |= written.payload.is_some();
            scope.is_refutable |= written.is_refutable;
            variant(resolver, written)
        }));
    }
    if has_payload || !pattern.bindings.is_empty() {
        scope.pattern = Some(tokens);
        for name in &pattern.bindings {
            if mentions(code.clone(), name) {
                scope.used_bindings.push(name.clone());
            }
        }
    }
    Some(cases)
}

fn variant(resolver: &mut Resolver, written: &tree::Variant) -> Variant {
    let mut variant = Variant {
        name: resolver.rust.name(&written.name),
        is_tuple: false,
        payload: "".into(),
        restriction: None,
    };
    if let Some(payload) = &written.payload {
        variant.is_tuple = payload.delimiter() == Delimiter::Parenthesis;
        variant.payload =
            format!("{}{}", if variant.is_tuple { "" } else { " " }, quotation(quote!(#payload))).into();
        variant.restriction = written.is_refutable.then(|| payload.to_string().into());
    }
    variant
}

fn timer(resolver: &mut Resolver, written: &tree::Delay, repeats: bool, scope: &Scope) -> Timer {
    let (delay, text, key) = match written {
        tree::Delay::Fixed(code) => (
            fixed_delay(resolver, code, repeats, scope),
            quotation(code.tokens.clone()),
            code.tokens.to_string(),
        ),
        tree::Delay::Range { start, end, inclusive } => {
            let dots = if *inclusive { "..=" } else { ".." };
            let text = format!("{}{dots}{}", quotation(start.tokens.clone()), quotation(end.tokens.clone()));
            (
                drawn_delay(resolver, start, end, *inclusive, scope),
                text,
                format!("{}..{}", start.tokens, end.tokens),
            )
        }
    };
    // The spaces between tokens are up to the compiler's version.
    let key = format!("{} {}", if repeats { "every" } else { "after" }, key.replace(char::is_whitespace, ""));
    Timer { delay, text: text.into(), key: key.into(), scales: Vec::new(), repeats }
}

fn fixed_delay(resolver: &mut Resolver, code: &Code, repeats: bool, scope: &Scope) -> Delay {
    if let Some(delay) = constant(&code.tokens) {
        if repeats && delay.is_zero() {
            let message = "`every` needs a period above zero: use `during` for what happens on each tick";
            resolver.diagnostics.error(code.span, message);
        }
        return Delay::Fixed(delay);
    }
    let mut draft = scope.draft(Role::Query, "delay");
    let body = duration(resolver, &mut draft, &code.tokens);
    computed_delay(resolver, draft, code.span, body)
}

fn drawn_delay(resolver: &mut Resolver, start: &Code, end: &Code, inclusive: bool, scope: &Scope) -> Delay {
    let (span, start, end) = (end.span, &start.tokens, &end.tokens);
    if let (Some(low), Some(high)) = (constant(start), constant(end)) {
        if low > high || (low == high && !inclusive) {
            let message = "this range is empty: its start must come before its end";
            resolver.diagnostics.push(Error::new_spanned(quote!(#start #end), message));
        }
        return Delay::Range { start: low, end: high, inclusive };
    }
    let mut draft = scope.draft(Role::Query, "delay");
    draft.needs.draws = true;
    draft.fingerprint.add(if inclusive { "..=" } else { ".." });
    let (start, end) = (duration(resolver, &mut draft, start), duration(resolver, &mut draft, end));
    // The ends may draw too, so they are worked out before the stream is borrowed.
    let body = quote!(let __ends = (#start, #end); stream.delay(__ends.0, __ends.1, #inclusive));
    computed_delay(resolver, draft, span, body)
}

fn computed_delay(resolver: &mut Resolver, mut draft: Draft, span: Span, body: TokenStream) -> Delay {
    draft.span = span;
    draft.drop_unused_context(resolver, &body);
    Delay::Computed(Box::new(draft.finish(resolver, Output::Duration, body)))
}

/// Keeps the guard and action of a transition without a trigger, in functions that nothing calls.
/// One that needs the trigger's bindings would only add errors, and is left out.
fn keep_code_for_editor(resolver: &mut Resolver, written: &tree::Transition, scope: &Scope) {
    let bindings = match &written.trigger {
        tree::Trigger::Event(pattern) | tree::Trigger::Defer(pattern) => &pattern.bindings[..],
        _ => &[],
    };
    let stands_alone = |code: &&Code| !bindings.iter().any(|name| mentions(code.tokens.clone(), name));
    if let Some(code) = written.guard.as_ref().filter(stands_alone) {
        guard(resolver, Some(code), scope);
    }
    let bound = written.guard.as_ref().map(|guard| let_chain::bindings(&guard.tokens)).unwrap_or_default();
    if let Some(code) = written.action.as_ref().filter(stands_alone)
        && !bound.iter().any(|binding| mentions(code.tokens.clone(), &binding.name))
    {
        action(resolver, code, scope);
    }
}

fn guard(resolver: &mut Resolver, written: Option<&Code>, scope: &Scope) -> Call {
    let (mut draft, mut body) = (scope.draft(Role::Query, "guard"), quote!(true));
    // The function then tests more than the guard says.
    draft.has_placeholders = scope.is_refutable;
    if let Some(guard) = written {
        draft.span = guard.span;
        body = condition(resolver, &mut draft, &guard.tokens);
    }
    draft.finish(resolver, Output::Bool, scope.matching(body))
}

fn action(resolver: &mut Resolver, written: &Code, scope: &Scope) -> Call {
    let mut draft = scope.draft(Role::Action, "action");
    let body = statements(rewrite(resolver, &mut draft, &written.tokens));
    draft.finish(resolver, Output::Nothing, scope.matching(body))
}

/// The function for the weights of a `one_of`, unless they are all literals.
fn weights(resolver: &mut Resolver, arms: &[tree::Arm], scope: &Scope) -> Option<Call> {
    let mut written = Vec::new();
    for arm in arms {
        written.extend(&arm.weight);
    }
    let first: &Code = written.first()?;
    if written.iter().all(|weight| number(&weight.tokens) == Some(0.0)) {
        resolver.diagnostics.error(first.span, "every weight is zero, so no arm can be chosen: raise one");
    }
    for Code { tokens, .. } in &written {
        if number(tokens).is_some_and(|weight| weight < 0.0) {
            let message = "a weight cannot be negative: use 0 for an arm that is never chosen";
            resolver.diagnostics.push(Error::new_spanned(tokens, message));
        }
    }
    if written.iter().all(|weight| plain_number(&weight.tokens).is_some()) {
        return None;
    }
    let (mut draft, mut weights) = (scope.draft(Role::Query, "weights"), Vec::new());
    for Code { tokens, span, .. } in &written {
        let (walkon, weight) = (resolver.walkon, rewrite(resolver, &mut draft, tokens));
        weights.push(quote_spanned!(generated_at(*span)=> #walkon::__private::Number::to_f64(#weight)));
    }
    let body = scope.matching(quote!(::core::option::Option::Some([#(#weights),*])));
    Some(draft.finish(resolver, Output::Numbers(written.len()), body))
}

fn arm(resolver: &mut Resolver, index: usize, written: &tree::Arm, scope: &Scope) -> Arm {
    let mut targets = Vec::new();
    for written in &written.targets {
        if let Some(target) = target_with_arguments(resolver, written, scope) {
            targets::add(resolver, &mut targets, target);
        }
    }
    let weight = written.weight.as_ref().map(|Code { tokens, .. }| Weight {
        index,
        text: quotation(tokens.clone()).into(),
        literal: number(tokens),
    });
    // In STATEMATE a transition's scope always lies above its source.
    let always_leaves = resolver.chart.semantics != Semantics::Scxml && scope.source != ROOT;
    Arm { weight, targets, reenter: written.reenter || always_leaves, ..Arm::default() }
}

fn target_with_arguments(resolver: &mut Resolver, written: &tree::Target, scope: &Scope) -> Option<Target> {
    let name = &targets::without_path(resolver, &written.outer, &written.name);
    let mut target = targets::target(resolver, name)?;
    let arguments = written.arguments.as_deref().unwrap_or_default();
    let Some(store) = resolver.chart.arguments_of(target.state).filter(|_| target.history.is_none()) else {
        if arguments.is_empty() {
            return Some(target);
        }
        return resolver.refuse(name.span(), &format!("`{name}` takes no arguments: remove them"));
    };
    let store = resolver.chart[store].clone();
    let parameters = store.arguments();
    if arguments.len() != parameters.len() {
        let list = store.field_names()[..parameters.len()].join(", ");
        return resolver
            .refuse(name.span(), &format!("`{name}` is entered with arguments: write `{name}({list})`"));
    }
    let (mut draft, mut fields) = (scope.draft(Role::Action, "arguments"), TokenStream::new());
    draft.fingerprint.add(&resolver.chart[target.state].label);
    for (index, value) in arguments.iter().enumerate() {
        let (name, value) =
            (resolver.rust.ident(&parameters[index].name), rewrite(resolver, &mut draft, value));
        fields.add(quote!(#name: #value,));
    }
    let value = struct_literal(&store, resolver.rust.ty(store.arguments_ty?), fields, resolver.walkon);
    let body = scope.matching(quote!(::core::option::Option::Some(#value)));
    target.arguments = Some(draft.finish(resolver, Output::Arguments(store.arguments_ty), body));
    Some(target)
}

/// All the Rust in a transition that can see its pattern's bindings.
fn all_code(transition: &tree::Transition) -> TokenStream {
    let mut all = TokenStream::new();
    let mut add =
        |code: &Option<Code>| all.add(code.as_ref().map(|code| code.tokens.clone()).unwrap_or_default());
    add(&transition.guard);
    add(&transition.action);
    transition.arms.iter().for_each(|arm| add(&arm.weight));
    for arm in &transition.arms {
        for target in &arm.targets {
            for argument in target.arguments.as_deref().unwrap_or_default() {
                all.add(argument.clone());
            }
        }
    }
    all
}
