//! One transition: its trigger, guard, targets and action.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Error;

use super::Resolver;
use super::function::{Draft, Role, statements};
use super::signature::Output;
use crate::chart::model::{
    self, Arm, Call, Input, ROOT, Semantics, Signal, SignalKind, StateId, Target, Transition, Trigger,
    Variant, Weight,
};
use crate::chart::tree::{self, Code, Delay};
use crate::syntax::duration;
use crate::syntax::quotation::{Location, quotation};
use crate::syntax::tokens::{generated_at, mentions, number};

/// What the functions of one transition have in common.
struct Site {
    source: StateId,
    allows: TokenStream,
    /// The pattern, if it binds or tests more than the variant.
    pattern: Option<TokenStream>,
    /// The bindings that some part of the transition uses.
    used_bindings: Vec<Ident>,
    /// Declares the names that a refused `let` in the guard would have bound.
    stand_ins: TokenStream,
}

impl Site {
    fn draft(&self, role: Role, purpose: &'static str) -> Draft {
        let mut draft = Draft::new(role, purpose, self.source);
        draft.allows = self.allows.clone();
        draft.input = self.pattern.as_ref().map(|_| (Input::Event, format_ident!("event")));
        draft
    }

    /// `body` with the pattern's bindings in scope.
    fn matching(&self, body: TokenStream) -> TokenStream {
        let body = TokenStream::from_iter([self.stand_ins.clone(), body]);
        let Some(pattern) = &self.pattern else {
            return body;
        };
        // A binding that only the guard reads must not be called unused in the action.
        let used = &self.used_bindings;
        quote! {
            match event {
                #pattern => { #(let _ = &#used;)* #body }
                _ => ::core::default::Default::default(),
            }
        }
    }
}

impl Resolver<'_> {
    pub(super) fn transition(
        &mut self,
        source: StateId,
        mut written: tree::Transition,
    ) -> Option<Transition> {
        let errors_before = self.diagnostics.error_count();
        let (allows, stand_ins) = (written.attributes.allows(), TokenStream::new());
        let mut site = Site { source, allows, pattern: None, used_bindings: Vec::new(), stand_ins };
        let code = all_code(&written);
        if let Some(guard) = &mut written.guard
            && let Some((hole, names)) = self.refuse_let(&guard.tokens)
        {
            site.stand_ins = quote!(#(let #names = #hole;)*);
            guard.tokens = hole;
        }
        let defers = matches!(written.trigger, tree::Trigger::Defer(_));
        let trigger = match &mut written.trigger {
            tree::Trigger::Event(stand_in) if stand_in.alternatives.is_empty() => None,
            tree::Trigger::Event(pattern) | tree::Trigger::Defer(pattern) => {
                self.event_trigger(pattern, written.span, &code, &mut site)
            }
            tree::Trigger::Timer { delay, repeats } => Some(Trigger::Timer(Box::new(model::Delay {
                call: self.delay(delay, *repeats, &site),
                scales: Vec::new(),
                repeats: *repeats,
                text: timer_text(delay, *repeats),
            }))),
            tree::Trigger::Done => Some(Trigger::Signal(Signal { kind: SignalKind::Done, state: source })),
            tree::Trigger::Signal(kind, name) => {
                self.state_named(name).map(|state| Trigger::Signal(Signal { kind: *kind, state }))
            }
            tree::Trigger::Eventless => Some(Trigger::Eventless),
        };
        let Some(trigger) = trigger else {
            let has_error = self.diagnostics.error_count() > errors_before || self.reported_missing_events;
            // Otherwise `#[cfg]` has left its event out, and its code must go too.
            if has_error || written.is_broken {
                self.salvage(&written, &site);
            }
            for target in written.arms.iter().flat_map(|arm| &arm.targets) {
                let name = self.without_path(&target.outer, &target.name);
                self.target(&name);
            }
            return None;
        };

        let guard = (written.guard.is_some() || site.pattern.is_some())
            .then(|| self.transition_guard(written.guard.as_ref(), &site));
        let weights = self.weights(&written.arms, &site);
        let arms = written.arms.iter().enumerate();
        let arms: Vec<_> = arms.map(|(index, arm)| self.arm(index, arm, &site)).collect();
        let action = written.action.as_ref().map(|action| self.transition_action(action, &site));
        let lost_target =
            arms.iter().zip(&written.arms).any(|(arm, written)| arm.targets.len() < written.targets.len());
        Some(Transition {
            span: written.span,
            location: Location::of(written.span),
            source,
            trigger,
            guards: Vec::from_iter(guard),
            only_if: Vec::new(),
            defers,
            is_imported: false,
            made_by: self.editing.made_by.clone(),
            is_guarded: written.guard.is_some(),
            is_when: written.is_when,
            weights,
            arms,
            action,
            rests: !self.chart.header.is_scxml,
            is_broken: written.is_broken || lost_target || self.diagnostics.error_count() > errors_before,
        })
    }

    /// Keeps the guard and action of a transition without a trigger, in functions that nothing
    /// calls. One that needs the trigger's bindings would only add errors, and is left out.
    fn salvage(&mut self, written: &tree::Transition, site: &Site) {
        let bindings = match &written.trigger {
            tree::Trigger::Event(pattern) | tree::Trigger::Defer(pattern) => &pattern.bindings[..],
            _ => &[],
        };
        let stands_alone = |code: &&Code| !bindings.iter().any(|name| mentions(code.tokens.clone(), name));
        if let Some(guard) = written.guard.as_ref().filter(stands_alone) {
            self.transition_guard(Some(guard), site);
        }
        if let Some(action) = written.action.as_ref().filter(stands_alone) {
            self.transition_action(action, site);
        }
    }

    fn transition_guard(&mut self, written: Option<&Code>, site: &Site) -> Call {
        let mut draft = site.draft(Role::Query, "guard");
        let guard = written.map(|guard| {
            draft.span = guard.span;
            self.rewrite(guard.tokens.clone(), &mut draft)
        });
        self.finish(draft, Output::Bool, site.matching(guard.unwrap_or_else(|| quote!(true))))
    }

    fn transition_action(&mut self, written: &Code, site: &Site) -> Call {
        let mut draft = site.draft(Role::Action, "action");
        let body = statements(self.rewrite(written.tokens.clone(), &mut draft));
        self.finish(draft, Output::Nothing, site.matching(body))
    }

    fn event_trigger(
        &mut self,
        pattern: &mut tree::Pattern,
        span: proc_macro2::Span,
        code: &TokenStream,
        site: &mut Site,
    ) -> Option<Trigger> {
        let tokens = self.pattern(pattern, span)?;
        let variants = || pattern.alternatives.iter().map(|case| case.variant.as_ref());
        let has_payload = variants().flatten().any(|variant| variant.payload.is_some());
        if has_payload || !pattern.bindings.is_empty() {
            site.pattern = Some(tokens);
            let used = pattern.bindings.iter().filter(|name| mentions(code.clone(), name));
            site.used_bindings = used.cloned().collect();
        }
        Some(Trigger::Event(variants().map(|case| case.map(resolved)).collect()))
    }

    fn delay(&mut self, delay: &Delay, repeats: bool, site: &Site) -> Call {
        let mut draft = site.draft(Role::Query, "delay");
        let body = match delay {
            Delay::Fixed(code) => {
                if repeats && duration::constant(&code.tokens).is_some_and(|period| period.is_zero()) {
                    let message =
                        "`every` needs a period above zero: use `during` for what happens on each tick";
                    self.diagnostics.error(code.span, message);
                }
                self.duration(code, &mut draft)
            }
            Delay::Range { start, end, inclusive } => {
                if let Some((low, high)) =
                    duration::constant(&start.tokens).zip(duration::constant(&end.tokens))
                    && (low > high || (low == high && !inclusive))
                {
                    let (start, end) = (&start.tokens, &end.tokens);
                    let message = "this range is empty: its start must come before its end";
                    self.diagnostics.push(Error::new_spanned(quote!(#start #end), message));
                }
                draft.needs.draws = true;
                let start = self.duration(start, &mut draft);
                draft.quotations.push(if *inclusive { "..=" } else { ".." }.to_owned());
                let end = self.duration(end, &mut draft);
                quote!(stream.delay(#start, #end, #inclusive))
            }
        };
        self.drop_unused_context(&mut draft, &body);
        self.finish(draft, Output::Duration, body)
    }

    pub(super) fn duration(&mut self, code: &Code, draft: &mut Draft) -> TokenStream {
        if draft.role == Role::Query {
            draft.span = code.span;
            draft.quote(code.tokens.clone());
        }
        if number(&code.tokens).is_none() {
            return self.rewrite_part(code.tokens.clone(), draft);
        }
        let amount = &code.tokens;
        let message = format!("a duration needs a unit, as in `{amount}s` or `{amount}ms`");
        self.diagnostics.push(Error::new_spanned(amount, message));
        quote!(::core::time::Duration::ZERO)
    }

    fn weights(&mut self, arms: &[tree::Arm], site: &Site) -> Option<Call> {
        let written: Vec<&Code> = arms.iter().flat_map(|arm| &arm.weight).collect();
        let first = written.first()?;
        if written.iter().all(|weight| number(&weight.tokens) == Some(0.0)) {
            self.diagnostics.error(first.span, "every weight is zero, so no arm can be chosen: raise one");
        }
        let mut draft = site.draft(Role::Query, "weights");
        let mut weights = Vec::new();
        for Code { tokens, span, .. } in &written {
            if number(tokens).is_some_and(|weight| weight < 0.0) {
                let message = "a weight cannot be negative: use 0 for an arm that is never chosen";
                self.diagnostics.push(Error::new_spanned(tokens, message));
            }
            let (walkon, weight) = (self.walkon, self.rewrite(tokens.clone(), &mut draft));
            weights.push(quote_spanned!(generated_at(*span)=> #walkon::__private::Number::to_f64(#weight)));
        }
        let body = site.matching(quote!(::core::option::Option::Some([#(#weights),*])));
        Some(self.finish(draft, Output::Numbers(written.len()), body))
    }

    fn arm(&mut self, index: usize, written: &tree::Arm, site: &Site) -> Arm {
        let mut targets = Vec::new();
        for target in &written.targets {
            if let Some(target) = self.target_with_arguments(target, site) {
                self.add_target(&mut targets, target);
            }
        }
        let weight = written.weight.as_ref().map(|weight| Weight {
            index,
            is_positive: number(&weight.tokens).is_some_and(|weight| weight > 0.0),
        });
        // In STATEMATE a transition's scope always lies above its source.
        let always_leaves = self.chart.header.semantics != Semantics::Scxml && site.source != ROOT;
        Arm { weight, targets, reenter: written.reenter || always_leaves, ..Arm::default() }
    }

    fn target_with_arguments(&mut self, written: &tree::Target, site: &Site) -> Option<Target> {
        let name = &self.without_path(&written.outer, &written.name);
        let mut target = self.target(name)?;
        let store = self.chart.arguments_of(target.state).filter(|_| target.history.is_none());
        let parameters = store.iter().flat_map(|&store| self.chart[store].arguments());
        let parameters: Vec<_> = parameters.map(|field| field.name.to_string()).collect();
        let arguments = written.arguments.as_deref().unwrap_or_default();
        if arguments.len() != parameters.len() {
            let message = match parameters.join(", ") {
                list if list.is_empty() => format!("`{name}` takes no arguments: remove them"),
                list => format!("`{name}` is entered with arguments: write `{name}({list})`"),
            };
            self.diagnostics.error(name.span(), message);
            return None;
        }
        if let Some(store) = store {
            let mut draft = site.draft(Role::Action, "arguments");
            let values: Vec<_> =
                arguments.iter().map(|value| self.rewrite(value.clone(), &mut draft)).collect();
            let (held, names) = (&self.chart[store], self.chart[store].arguments().map(|field| &field.name));
            let value = held.literal(held.arguments_ty.as_ref()?, quote!(#(#names: #values,)*), self.walkon);
            let body = site.matching(quote!(::core::option::Option::Some(#value)));
            target.arguments = Some(self.finish(draft, Output::Arguments(store), body));
        }
        Some(target)
    }
}

/// All the Rust in a transition that can see its pattern's bindings.
fn all_code(transition: &tree::Transition) -> TokenStream {
    let weights = transition.arms.iter().flat_map(|arm| &arm.weight);
    let blocks = transition.guard.iter().chain(&transition.action).chain(weights);
    let targets = transition.arms.iter().flat_map(|arm| &arm.targets);
    let arguments = targets.flat_map(|target| target.arguments.iter().flatten());
    blocks.map(|code| &code.tokens).chain(arguments).cloned().collect()
}

/// Without the spaces between tokens, which are up to the compiler's version.
fn timer_text(delay: &Delay, repeats: bool) -> String {
    let delay = match delay {
        Delay::Fixed(code) => code.tokens.to_string(),
        Delay::Range { start, end, .. } => format!("{}..{}", start.tokens, end.tokens),
    };
    format!("{} {}", if repeats { "every" } else { "after" }, delay.replace(char::is_whitespace, ""))
}

fn resolved(variant: &tree::Variant) -> Variant {
    let payload = variant.payload.as_ref();
    let is_tuple = payload.is_some_and(|payload| payload.delimiter() == proc_macro2::Delimiter::Parenthesis);
    let gap = if is_tuple { "" } else { " " };
    Variant {
        name: variant.name.clone(),
        is_tuple,
        payload: payload.map(|payload| gap.to_owned() + &quotation(quote!(#payload))).unwrap_or_default(),
        restriction: payload.filter(|_| variant.is_refutable).map(ToString::to_string),
    }
}
