//! Chooses a transition: the innermost active state first, then in written order.
//!
//! ```text
//! match self.positions[0] {
//!     2 => { if <Door>::__guard_Shut_3e9a(context) || effects.refused(0, 0) { /* chosen */ } }
//!     _ => {}
//! }
//! ```

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use walkon_model::{Arm, Implied, MarkKind, Purpose, Route, StateId, Transition};

use super::enter::select;
use super::{bindings, claims, clauses, notes};
use crate::chart::generate::calls::{call, conditions, is_arm_open, is_open};
use crate::chart::generate::fields::stream_place;
use crate::chart::generate::marks;
use crate::chart::generate::positions::{is_active, when_active};
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{Arms, int, only_if, some};
use crate::syntax::tokens::{Append, join};

/// Gives the code for a route that has been chosen. That code must leave the enclosing block.
pub type Chosen<'a, 'b> = &'b mut dyn FnMut(Route<'a>) -> TokenStream;

/// Tries `candidates`, which are in the order of their ids, and runs `chosen` for the first that is enabled.
pub fn first_enabled<'a>(unit: &Unit, candidates: &[&'a Transition], chosen: Chosen<'a, '_>) -> TokenStream {
    // A source's layer is above that of every source inside it, so the states of one layer never
    // nest and can share a `match`.
    let mut layers: Vec<Vec<&[&Transition]>> = Vec::new();
    let mut later: Vec<(StateId, usize)> = Vec::new();
    for own in candidates.chunk_by(|a, b| a.source == b.source).rev() {
        let (source, mut layer) = (own[0].source, 0);
        while let Some((_, below)) = later.pop_if(|(inner, _)| unit.chart.contains(source, *inner)) {
            layer = layer.max(below + 1);
        }
        later.push((source, layer));
        if layer == layers.len() {
            layers.push(Vec::new());
        }
        layers[layer].push(own);
    }
    let mut code = TokenStream::new();
    for layer in &layers {
        let mut states = Vec::new();
        for own in layer.iter().rev() {
            states.push((own[0].source, attempts(unit, own, chosen)));
        }
        code.add(when_active(unit, &states));
    }
    code
}

/// Tries each of `transitions` in turn, knowing that their sources are active.
pub fn attempts<'a>(unit: &Unit, transitions: &[&'a Transition], chosen: Chosen<'a, '_>) -> TokenStream {
    let mut code = TokenStream::new();
    for transition in until_sure(unit, transitions) {
        code.add(attempt(unit, transition, chosen));
    }
    code
}

/// `transitions` up to the first that is taken unconditionally, after which code would be dead.
pub fn until_sure<'t, 'a>(unit: &Unit, transitions: &'t [&'a Transition]) -> &'t [&'a Transition] {
    transitions
        .iter()
        .position(|transition| is_sure(unit, transition))
        .map_or(transitions, |last| &transitions[..last + 1])
}

/// Whether `transition` is taken without any test.
pub fn is_sure(unit: &Unit, transition: &Transition) -> bool {
    let is_tested = !transition.guards.is_empty()
        || !transition.only_if.is_empty()
        || transition.is_weighted()
        || depends_on_audience(unit, transition)
        || transition.waits
        || transition.is_implied();
    let is_bare = |arm: &Arm| arm.only_if.is_empty() && arm.open_if.is_empty() && arm.held_by.is_empty();
    !is_tested && transition.arms.iter().any(is_bare) && !unit.chart.ever_rests(transition)
}

/// Whether `transition` must pass over the events of a private sub-chart that it lies outside.
fn depends_on_audience(unit: &Unit, transition: &Transition) -> bool {
    unit.layout.has_audiences && !transition.cases().is_empty()
}

/// Runs `chosen` if the guards hold, for the arm that is drawn.
pub fn attempt<'a>(unit: &Unit, transition: &'a Transition, chosen: Chosen<'a, '_>) -> TokenStream {
    let chosen = &mut |route| join(&[claims::keep_promises(unit, route), chosen(route)]);
    if transition.purpose == Purpose::Implied(Implied::Reconsider) {
        return reconsider(unit, transition, chosen);
    }
    let code = guarded(unit, transition, chosen);
    if !transition.waits {
        return code;
    }
    let mark = MarkKind::Held(transition.id).of(transition.source);
    let (is_due, give_up) = (marks::get(unit, mark), marks::clear(unit, &[mark]));
    quote!(if #is_due { let mut is_held = false; #code if !is_held { #give_up } })
}

fn reconsider<'a>(unit: &Unit, transition: &'a Transition, chosen: Chosen<'a, '_>) -> TokenStream {
    let (routes, mut arms) = (transition.routes(), Arms::default());
    let [.., nothing, stay] = routes[..] else { return quote!() };
    for &route in &routes {
        arms.add(int(route.index), chosen(route));
    }
    let (is_free, mut choice) =
        (clauses::is_free(unit, nothing, &quote!()), select::choice(unit, transition.source));
    if !is_free.is_empty() {
        let stay = int(stay.index);
        choice = quote!((if #(#is_free)&&* { #choice } else { #stay }));
    }
    only_if(&is_arm_open(unit, stay.arm()), arms.over(choice))
}

/// The tests that `route` can be taken, once the guards have held.
fn is_available(unit: &Unit, route: Route) -> Vec<TokenStream> {
    let transition = route.transition;
    let is_tested_ahead = transition.arms.len() == 1;
    let mut tests = if is_tested_ahead { Vec::new() } else { is_arm_open(unit, route.arm()) };
    let when_held = if transition.waits { quote!(is_held = true;) } else { quote!() };
    tests.append(&mut clauses::is_free(unit, route, &when_held));
    tests
}

fn guarded<'a>(unit: &Unit, transition: &'a Transition, chosen: Chosen<'a, '_>) -> TokenStream {
    let body = if transition.is_weighted() {
        drawn_arm(unit, transition, chosen)
    } else {
        first_arm(unit, transition, chosen)
    };
    let (mut tests, mut guards) = (is_tried(unit, transition), guards_hold(unit, transition, true));
    match unit.lowered.guard_number(transition).map(int) {
        Some(number) => tests.push(quote!((found.is(#number) || found.is_before(#number) #(&& #guards)*))),
        None => tests.append(&mut guards),
    }
    if tests.is_empty() { body } else { quote!(if #(#tests)&&* { #body }) }
}

/// The tests that come before the guards of `transition`, whose source is active.
pub fn is_tried(unit: &Unit, transition: &Transition) -> Vec<TokenStream> {
    // A guard may draw, so it is not asked while every arm is switched off.
    let mut tests = is_open(unit, transition);
    if depends_on_audience(unit, transition) {
        let (private, node) = (&unit.private, int(transition.source.0));
        tests.push(quote!(#private::hears::<Self>(#node, effects.envelope().audience)));
    }
    for arm in &transition.arms {
        if unit.chart.rests(transition, arm) {
            let mut is_resting = conditions(unit, &arm.only_if);
            arm.targets.iter().for_each(|target| is_resting.push(is_active(unit, target.state)));
            tests.push(quote!(!(#(#is_resting)&&*)));
        }
    }
    tests
}

/// A test for each guard. With `notes_refusals`, a false guard is reported to a recording host.
pub fn guards_hold(unit: &Unit, transition: &Transition, notes_refusals: bool) -> Vec<TokenStream> {
    let (unwritten, mut tests) = (transition.guards.len() - transition.written_guards().len(), Vec::new());
    for (index, guard) in transition.guards.iter().enumerate() {
        let (switches, mut holds) =
            (conditions(unit, &guard.only_if), call(unit, guard, transition.stream()));
        holds = bindings::holds(transition, index, holds);
        if notes_refusals && index >= unwritten {
            holds = notes::refusal(transition, index - unwritten, holds);
        }
        tests.push(if switches.is_empty() { holds } else { quote!((!(#(#switches)&&*) || #holds)) });
    }
    tests
}

/// Runs `chosen` for the first arm that is available.
fn first_arm<'a>(unit: &Unit, transition: &'a Transition, chosen: Chosen<'a, '_>) -> TokenStream {
    let mut code = TokenStream::new();
    for &route in transition.routes().iter().rev() {
        let (switches, taken) = (is_available(unit, route), chosen(route));
        code = if switches.is_empty() { taken } else { quote!(if #(#switches)&&* { #taken } else { #code }) };
    }
    code
}

fn drawn_arm<'a>(unit: &Unit, transition: &'a Transition, chosen: Chosen<'a, '_>) -> TokenStream {
    let (mut weights, mut were_last, mut arms) = (Vec::new(), Vec::new(), Arms::default());
    for route in transition.routes() {
        let (index, literal) =
            route.arm().weight.as_ref().map_or((0, None), |weight| (weight.index, weight.literal));
        were_last.push(marks::get(unit, MarkKind::Last(transition.id, index).of(transition.source)));
        let (index, switches) = (int(index), is_available(unit, route));
        let weight = match transition.weights {
            Some(_) => quote!(weights[#index]),
            None => Literal::f64_unsuffixed(literal.unwrap_or(0.0).max(0.0)).into_token_stream(),
        };
        weights.push(if switches.is_empty() {
            weight
        } else {
            quote!(if #(#switches)&&* { #weight } else { 0.0 })
        });
        arms.add(some(int(route.index)), chosen(route));
    }
    let stream = stream_place(transition.stream());
    let (private, mut weights) = (&unit.private, quote!([#(#weights),*]));
    if transition.avoids_repeats {
        weights = quote!(#private::without_repeat(#weights, [#(#were_last),*]));
    }
    // A `requires` among the weights may draw too.
    let mut drawn = quote!(({ let weights = #weights; #stream.choose(&weights) }));
    if let Some(computed) = &transition.weights {
        let computed = call(unit, computed, transition.stream());
        drawn = quote!(#computed.and_then(|weights| #drawn));
    }
    arms.over(drawn)
}
