//! Asks for, takes and gives back the place of a `claim`:
//!
//! ```text
//! { let request = Request { claim: 0x3e9a01c7, deed: Deed::Ask, .. }; <Guard>::__claim_Attack_3e9a(context, request) }
//! ```
//!
//! Checking a claim leaves a promise of a place in the pool, and entering the state takes that place. Marks tell the
//! pool which of its records belong to the transitions in progress. A machine stays in the pool's waiting line for as
//! long as the claim blocks every try of its `when`s.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use walkon_model::{Mark, MarkKind, ROOT, Route, StateId, Stream, Transition, TransitionId};

use crate::chart::generate::calls::call;
use crate::chart::generate::marks;
use crate::chart::generate::positions::is_active;
use crate::chart::generate::unit::Unit;
use crate::chart::names::store_name;
use crate::syntax::emit::{none, only_if};
use crate::syntax::fingerprint::Fingerprint;
use crate::syntax::tokens::{Append, join};

/// The circumstances in which a claim is checked.
#[derive(Clone, Copy, Default)]
pub struct Asking<'a> {
    /// Whether to stand in line if no place is free.
    pub waits: bool,
    /// Whether a `resume` may have kept its key.
    pub resumes: bool,
    /// The claims of the states that would be exited.
    pub leaving: &'a [&'a Transition],
    /// The clauses that have been checked just before this claim.
    pub earlier: &'a [&'a Transition],
}

fn mark(kind: fn(TransitionId) -> MarkKind, claim: &Transition) -> Mark {
    kind(claim.id).of(claim.source)
}

/// The number that identifies `claim` in a pool and in the pool's saves.
pub fn number(unit: &Unit, claim: &Transition) -> u32 {
    let mut hash = Fingerprint::default();
    hash.add(&unit.chart[claim.source].label);
    hash.add(claim.claim.as_deref().unwrap_or_default());
    (hash.finish() >> 32) as u32
}

/// The `Option` of a key that `claim` gives for `deed`.
fn request(unit: &Unit, claim: &Transition, deed: &str, stream: Stream, asking: Asking) -> TokenStream {
    let (Some(function), Some((store, key))) = (claim.guards.first(), unit.chart.key_of(claim)) else {
        return none();
    };
    let numbers = |clauses: &[&Transition]| {
        let mut numbers = Vec::new();
        clauses.iter().for_each(|&each| numbers.extend(each.claim.as_ref().map(|_| number(unit, each))));
        quote!(&[#(#numbers),*])
    };
    let (place, name) = (store_name(unit.chart, store), unit.rust.generated(&key.name));
    let searches = ["Ask", "AskOrWait", "Take"].contains(&deed);
    let key = if searches && !asking.resumes {
        none()
    } else {
        quote!(self.#place.as_ref().map(|data| &data.#name))
    };
    let step = if searches { quote!(&self.__claims_in_step()) } else { quote!(&[]) };
    let (private, number, deed) = (&unit.private, number(unit, claim), Ident::new(deed, Span::call_site()));
    let (leaving, earlier, call) =
        (numbers(asking.leaving), numbers(asking.earlier), call(unit, function, stream));
    quote! {
        ({
            let request = #private::Request {
                claim: #number, deed: #private::Deed::#deed, key: #key, leaving: #leaving, earlier: #earlier, step: #step,
            };
            #call
        })
    }
}

fn plain(unit: &Unit, claim: &Transition, deed: &str) -> TokenStream {
    request(unit, claim, deed, Stream::Steps, Asking::default())
}

/// Whether `claim` finds a place.
pub fn ask(unit: &Unit, claim: &Transition, stream: Stream, asking: Asking) -> TokenStream {
    if !asking.waits {
        let found = request(unit, claim, "Ask", stream, asking);
        return quote!(#found.is_some());
    }
    let found = request(unit, claim, "AskOrWait", stream, asking);
    let join_line = [MarkKind::InLine, MarkKind::Refused].map(|kind| marks::set(unit, mark(kind, claim)));
    quote!((#found.is_some() || { #(#join_line)* false }))
}

/// Reserves the places that `route` has found, so that other transitions of the same step cannot take them.
pub fn keep_promises(unit: &Unit, route: Route) -> TokenStream {
    let mut code = TokenStream::new();
    for claim in if unit.layout.has_claims { unit.chart.claims_promised_to(route) } else { Vec::new() } {
        code.add(marks::set(unit, mark(MarkKind::Promised, claim)));
    }
    code
}

/// Takes the place that has been promised. It gives an `Option` of the key.
pub fn take(unit: &Unit, claim: &Transition) -> TokenStream {
    let (taken, walkon) = (plain(unit, claim, "Take"), unit.walkon);
    quote!(({
        let key = #taken;
        if key.is_none() { effects.refuse(#walkon::StepErrorKind::PlaceLost, 0); }
        key
    }))
}

/// Runs `go_on` if each claim of `state` has been promised the key that it had, and has taken it.
pub fn retake(unit: &Unit, state: StateId, go_on: TokenStream, otherwise: TokenStream) -> TokenStream {
    let (mut tests, mut takes) = (Vec::new(), Vec::new());
    for claim in unit.chart.claims_of(state) {
        tests.push(plain(unit, claim, "Compare"));
        takes.push(take(unit, claim));
    }
    quote!(if #(#tests.is_some())&&* { #(let _ = #takes;)* #go_on } else { #otherwise })
}

/// What the exit of `state` does to pools, after its `exit` blocks.
pub fn at_exit(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = TokenStream::new();
    if !unit.layout.has_claims {
        return code;
    }
    for &claim in unit.chart.claims_of(state).iter().rev() {
        let (give_back, note) =
            (plain(unit, claim, "GiveBack"), marks::set(unit, mark(MarkKind::GivenBack, claim)));
        code.add(quote!(let _ = #give_back; #note));
    }
    code.add(leave_lines(unit, &|claim| (unit.chart.line_keeper(claim) == state).then(Vec::new)));
    code
}

/// Leaves the line of each claim for which there are `tests`, if they hold.
fn leave_lines(unit: &Unit, tests: &dyn Fn(&Transition) -> Option<Vec<TokenStream>>) -> TokenStream {
    let mut code = TokenStream::new();
    for claim in unit.chart.claims_in(ROOT) {
        let in_line = mark(MarkKind::InLine, claim);
        if let Some(mut tests) = tests(claim).filter(|_| unit.layout.marks.bit(in_line).is_some()) {
            let (leave, clear) = (plain(unit, claim, "LeaveLine"), marks::clear(unit, &[in_line]));
            tests.push(marks::get(unit, in_line));
            code.add(only_if(&tests, quote!(let _ = #leave; #clear)));
        }
    }
    code
}

/// Wraps `tries` in the claims' bookkeeping. `tries` tries the `when`s and returns if one is taken, and it runs after
/// every other transition.
pub fn around_eventless(unit: &Unit, tries: TokenStream) -> TokenStream {
    if !unit.layout.has_claims {
        return tries;
    }
    let mut past = unit.layout.marks.all.clone();
    past.retain(|mark| {
        matches!(mark.kind, MarkKind::Refused(_) | MarkKind::Promised(_) | MarkKind::GivenBack(_))
    });
    let has_stopped_asking = |claim: &Transition| {
        let is_refused = marks::get(unit, mark(MarkKind::Refused, claim));
        Some(vec![quote!(!#is_refused)])
    };
    join(&[marks::clear(unit, &past), tries, leave_lines(unit, &has_stopped_asking)])
}

/// The method that tells a pool what the present step has done.
pub fn step_method(unit: &Unit) -> TokenStream {
    let mut rows = Vec::new();
    for claim in unit.chart.claims_in(ROOT) {
        let [is_promised, is_back] =
            [MarkKind::Promised, MarkKind::GivenBack].map(|kind| marks::get(unit, mark(kind, claim)));
        let number = number(unit, claim);
        rows.push(quote!((#number, #is_promised, #is_back)));
    }
    let (count, flag) = (rows.len(), quote!(::core::primitive::bool));
    quote!(#[inline] fn __claims_in_step(&self) -> [(::core::primitive::u32, #flag, #flag); #count] { [#(#rows),*] })
}

/// `Step::reclaim` and `Step::stop_waiting`.
pub fn step_items(unit: &Unit) -> TokenStream {
    let (context, mut tests) = (&unit.context.ty, Vec::new());
    for claim in unit.chart.claims_in(ROOT) {
        let (is_active, reclaim) = (is_active(unit, claim.source), plain(unit, claim, "Reclaim"));
        tests.push(quote!((!#is_active || #reclaim.is_some())));
    }
    let leave = leave_lines(unit, &|_| Some(Vec::new()));
    let private = &unit.private;
    let reloaded = |job: TokenStream, outcome: TokenStream| {
        let (effects, interpret) =
            (quote!(&mut #private::hot::no_effects()), unit.interpret_if_reloaded(job, outcome));
        unit.hot(quote!(let effects = #effects; #interpret))
    };
    let (reclaim, leave) = (
        reloaded(quote!(Reclaim), quote!(has_places)),
        join(&[reloaded(quote!(StopWaiting), quote!(done())), leave]),
    );
    quote! {
        fn reclaim(&mut self, context: &mut #context) -> ::core::primitive::bool { #reclaim true #(& #tests)* }
        fn stop_waiting(&mut self, context: &mut #context) { #leave }
    }
}
