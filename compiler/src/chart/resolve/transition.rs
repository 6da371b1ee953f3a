//! Resolves one transition: its trigger, guard, targets and action.

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Error;
use walkon_model::{
    Arm, Call, DataUse, Delay, DonePattern, Input, Purpose, ROOT, Semantics, Signal, SignalKind, StateId,
    StoreId, Target, Timer, Transition, Trigger, Variant, Weight,
};

use super::bindings::binding_guard;
use super::code::{Draft, Role, condition, duration, number_function, rewrite, statements};
use super::resolver::Resolver;
use super::{claims, endings, events, targets};
use crate::chart::names::{store_name, struct_literal};
use crate::chart::rust::Output;
use crate::chart::tree::{self, Code, Events};
use crate::syntax::duration::constant;
use crate::syntax::editor::any;
use crate::syntax::host::in_editor;
use crate::syntax::let_chain;
use crate::syntax::numbers::{number, plain_number};
use crate::syntax::quotation::{location, quotation};
use crate::syntax::tokens::{Append, generated_at, mentions, plain};

/// What the functions of one transition have in common.
#[derive(Clone)]
pub(super) struct Scope {
    source: StateId,
    /// A number that distinguishes this transition from the earlier ones that have functions.
    number: usize,
    allows: TokenStream,
    /// The pattern, if it binds or tests more than the variant.
    pattern: Option<TokenStream>,
    /// What the pattern is matched against.
    subject: TokenStream,
    /// The store of a final state's arguments, if the pattern matches those and not an event.
    store: Option<StoreId>,
    done: Option<DonePattern>,
    /// Where `succeed`, `fail` and `reconsider` start to look for their state.
    start: StateId,
    purpose: Purpose,
    /// Whether the pattern rejects some payloads of its variants.
    is_refutable: bool,
    /// The bindings that some part of the transition uses.
    used_bindings: Vec<Ident>,
    /// Declares the names that a refused `let` in the guard would have bound.
    pub stand_ins: TokenStream,
    /// Whether the code will move into its guard's closure, which matches the pattern for it.
    is_in_closure: bool,
    is_hot: bool,
}

impl Scope {
    pub fn draft(&self, role: Role, purpose: &'static str) -> Draft {
        let mut draft = Draft::new(role, purpose, self.source);
        draft.allows = self.allows.clone();
        draft.precedes_entry = self.purpose == Purpose::Requires;
        draft.takes_literals = !self.is_in_closure;
        if let Some(pattern) = &self.pattern {
            match self.store {
                Some(store) => draft.needs.data.push(DataUse::Store(store)),
                None => draft.input = Some((Input::Event, format_ident!("event"))),
            }
            let subject = &self.subject;
            draft.pattern = in_editor().then(|| (self.number, quote!(#pattern = #subject)));
            // A tool and the macro spell the type before a store's fields differently, and a rename changes it.
            let fields = pattern.clone().into_iter().last().filter(|_| self.is_hot && self.store.is_some());
            draft.fingerprint.add_tokens(fields.map_or_else(|| pattern.clone(), TokenStream::from));
        }
        draft
    }

    /// `body` with the pattern's bindings in scope.
    pub fn matching(&self, body: TokenStream) -> TokenStream {
        if self.is_in_closure {
            return body;
        }
        let Self { stand_ins, used_bindings, subject, .. } = self;
        let Some(pattern) = self.pattern.as_ref().filter(|_| !in_editor()) else {
            return quote!(#stand_ins #body);
        };
        // A binding that only the guard reads must not be called unused in the action.
        quote! {
            match #subject {
                #pattern => { #(let _ = &#used_bindings;)* #stand_ins #body }
                _ => ::core::default::Default::default(),
            }
        }
    }

    /// In a build that can reload, code that uses none of the pattern's bindings is compiled without the pattern, so
    /// that a reload can move it to any trigger.
    fn for_code(&self, resolver: &Resolver, code: &TokenStream) -> Self {
        let is_read = |name: &Ident| mentions(code.clone(), name);
        let reads = self.used_bindings.iter().any(is_read) || is_read(&format_ident!("event"));
        if !resolver.is_hot || reads || self.is_in_closure {
            return self.clone();
        }
        Self { pattern: None, store: None, is_refutable: false, ..self.clone() }
    }

    /// `code` is all the Rust that can see the `bindings` of `pattern`.
    fn bind(&mut self, pattern: TokenStream, bindings: &[Ident], code: &TokenStream) {
        self.pattern = Some(pattern);
        for name in bindings {
            if mentions(code.clone(), name) {
                self.used_bindings.push(name.clone());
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
    let looks_outside =
        matches!(written.trigger, tree::Trigger::Done(_)) || written.purpose == Purpose::Requires;
    let mut scope = Scope {
        source,
        subject: quote!(event),
        store: None,
        done: None,
        start: resolver.chart[source].parent.filter(|_| looks_outside).unwrap_or(source),
        purpose: written.purpose,
        number: resolver.rust.functions.len(),
        allows: written.attributes.allows(),
        pattern: None,
        is_refutable: false,
        used_bindings: Vec::new(),
        stand_ins: TokenStream::new(),
        is_in_closure: false,
        is_hot: resolver.is_hot,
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
            for target in if endings::verb_word(resolver, arm).is_some() { &[][..] } else { &arm.targets } {
                let name = targets::without_path(resolver, &target.outer, &target.name);
                targets::target(resolver, &name);
            }
        }
        // Keep a broken `on done`, or the checks would also report that nothing handles the ending.
        let tree::Trigger::Done(_) = written.trigger else { return None };
        let trigger = Trigger::Signal(Signal { kind: SignalKind::Done, state: source });
        let stand_in = Transition::new(trigger, resolver.rust.site(written.span));
        return Some(Transition { source, arms: vec![Arm::default()], is_broken: true, ..stand_in });
    };

    let mut guards = Vec::new();
    if let Some(claim) = &written.claim {
        guards.push(claims::function(resolver, scope.draft(Role::Query, "claim"), claim));
    } else if binding.is_none() && (written.guard.is_some() || scope.pattern.is_some()) {
        let own =
            written.guard.as_ref().map_or(scope.clone(), |guard| scope.for_code(resolver, &guard.tokens));
        if own.pattern.is_none() && scope.pattern.is_some() {
            guards.push(guard(resolver, None, &scope));
        }
        guards.push(guard(resolver, written.guard.as_ref(), &own));
    }
    let (mut of_arms, mut of_action) = (scope.clone(), scope.clone());
    if let Some(binding) = &binding {
        (of_arms.is_in_closure, of_action.is_in_closure) =
            (binding.reaches_arguments, binding.reaches_action);
    }
    let (mut weights, mut arms, mut has_lost_target) =
        (weights(resolver, &written.arms, &scope), Vec::new(), false);
    for (index, written) in written.arms.iter().enumerate() {
        arms.push(arm(resolver, index, written, &of_arms));
        has_lost_target |=
            arms[index].targets.len() + usize::from(arms[index].verb.is_some()) < written.targets.len();
    }
    if written.purpose == Purpose::Retry {
        let itself = Target { is_retry: true, ..Target::new(source, resolver.rust.site(written.span)) };
        arms = vec![Arm { targets: vec![itself], restarts: true, ..Arm::default() }];
        weights = written.retries.as_ref().map(|count| retries(resolver, count, &scope));
    }
    let action = written.action.as_ref().map(|code| action(resolver, code, &of_action));
    let mut transition = Transition {
        source,
        location: location(written.span),
        purpose: written.purpose,
        claim: written.claim.as_ref().map(|claim| plain(&claim.name).into()),
        done: scope.done.clone(),
        guards,
        weights,
        arms,
        avoids_repeats: written.avoids_repeats,
        action,
        defers: matches!(written.trigger, tree::Trigger::Defer(_)),
        keeps_latest: written.keeps_latest,
        may_rest: !resolver.header.is_scxml,
        made_by: resolver.origin.made_by.clone(),
        is_broken: written.is_broken || has_lost_target || resolver.diagnostics.error_count() > errors_before,
        ..Transition::new(trigger, resolver.rust.site(written.span))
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
        tree::Trigger::Timer { delay, repeats, is_staggered } => Trigger::Timer(Box::new(Timer {
            is_staggered: *is_staggered,
            ..timer(resolver, delay, *repeats, scope)
        })),
        tree::Trigger::Done(pattern) => {
            if let Some(pattern) = pattern {
                done(resolver, pattern, code, scope)?;
            }
            Trigger::Signal(Signal { kind: SignalKind::Done, state: scope.source })
        }
        tree::Trigger::None => Trigger::None,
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
        scope.bind(tokens, &pattern.bindings, code);
        if let Some(Events { ty, .. }) = resolver.header.events.as_ref().filter(|_| in_editor()) {
            scope.subject = any(&quote!(&#ty), resolver.walkon);
        }
    }
    Some(cases)
}

fn done(
    resolver: &mut Resolver,
    written: &tree::DonePattern,
    code: &TokenStream,
    scope: &mut Scope,
) -> Option<()> {
    let (pattern, arguments) = endings::done_pattern(resolver, scope.source, written)?;
    (scope.done, scope.is_refutable) = (Some(pattern), written.end.is_refutable);
    if let Some((store, pattern)) = arguments {
        let (place, ty) = (store_name(&resolver.chart, store), resolver.rust.ty(resolver.chart[store].ty));
        scope.subject = if in_editor() { any(&quote!(&#ty), resolver.walkon) } else { quote!(&*#place) };
        scope.store = Some(store);
        scope.bind(pattern, &written.bindings, code);
    }
    Some(())
}

fn retries(resolver: &mut Resolver, count: &Code, scope: &Scope) -> Call {
    if number(&count.tokens).is_some_and(|count| count < 0.0 || count.fract() != 0.0) {
        resolver
            .diagnostics
            .error(count.span, "the number of retries is a whole number, as in `retry 3 after 1s;`");
    }
    number_function(resolver, scope.draft(Role::Query, "retries"), count)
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
    let word = scope.purpose.word().unwrap_or(if repeats { "every" } else { "after" });
    let key = format!("{word} {}", key.replace(char::is_whitespace, ""));
    Timer { delay, text: text.into(), key: key.into(), scales: Vec::new(), repeats, is_staggered: false }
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
        tree::Trigger::Done(Some(pattern)) => &pattern.bindings,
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
    let scope = &scope.for_code(resolver, &written.tokens);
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
        let weight =
            draft.pass_in_number(resolver, tokens).unwrap_or_else(|| rewrite(resolver, &mut draft, tokens));
        let walkon = resolver.walkon;
        weights.push(quote_spanned!(generated_at(*span)=> #walkon::__private::Number::to_f64(#weight)));
    }
    let body = scope.matching(quote!(::core::option::Option::Some([#(#weights),*])));
    Some(draft.finish(resolver, Output::Numbers(written.len()), body))
}

fn arm(resolver: &mut Resolver, index: usize, written: &tree::Arm, scope: &Scope) -> Arm {
    let (mut targets, word) = (Vec::new(), endings::verb_word(resolver, written));
    let mut verb = word.and_then(|word| endings::verb(resolver, word, scope.start));
    if let Some(word) =
        word.filter(|word| scope.purpose == Purpose::Requires && *word != "fail" && verb.is_some())
    {
        verb = resolver
            .refuse(word.span(), "after `else`, name a sibling to enter in its place, or write `fail`");
    }
    for written in if word.is_some() { &[][..] } else { &written.targets } {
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
    Arm { weight, targets, verb, reenter: written.reenter || always_leaves, ..Arm::default() }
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
    let scope = &scope.for_code(resolver, &quote!(#(#arguments)*));
    let (mut draft, mut fields) = (scope.draft(Role::Action, "arguments"), TokenStream::new());
    if !resolver.is_hot {
        draft.fingerprint.add(&resolver.chart[target.state].label);
    }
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
