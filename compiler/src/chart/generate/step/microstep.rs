//! Generates one SCXML microstep for one trigger, in the simplest form that its [`Rivalry`] allows.
//!
//! Most triggers can enable only one transition at a time, which is taken where it is found.
//! Otherwise each region makes a pick, and then come all exits, all actions and all entries:
//!
//! ```text
//! let pick_1 = 'pick: { match self.positions[1] { 2 => { break 'pick Some(0); } _ => {} } None };
//! let pick_2 = self.positions[2];
//! match pick_2 { 2 => { /* exits */ } _ => {} }
//! match pick_1 { Some(0) => { /* exits */ } _ => {} }
//! ```
//!
//! Only if two picks could exit the same state are conflicts settled at run time.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use walkon_model::{Kind, ROOT, Rivalry, Route, StateId, Transition};

use super::choose::{first_enabled, is_sure};
use super::take::{argument_locals, defer, effect, take};
use super::{enter, exit, notes, stores};
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::{position, span_of};
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{Arms, int, some};
use crate::syntax::tokens::{Append, join};

/// Code that takes the enabled ones of `candidates` and returns, or else falls through.
pub fn microstep<'a>(methods: &mut Methods<'a>, candidates: &[&'a Transition]) -> TokenStream {
    let unit = methods.unit;
    let rivalry = unit.chart.rivalry(candidates);
    if rivalry == Rivalry::Single {
        return first_enabled(unit, candidates, &mut |route| take(methods, route, route.transition.source));
    }
    let mut by_region = vec![Vec::new(); unit.layout.regions.len()];
    for &transition in candidates {
        by_region[unit.layout.spot(transition.source).region].push(transition);
    }
    let may_defer = candidates.iter().any(|transition| transition.defers);
    match rivalry {
        Rivalry::Independent => independent(methods, &by_region, may_defer),
        _ => contested(methods, &by_region, may_defer),
    }
}

/// The routes that one `pick` variable can select, and for each the pattern that matches the variable's value.
#[derive(Default)]
struct Picks<'a> {
    routes: Vec<Route<'a>>,
    patterns: Vec<TokenStream>,
}

/// What the routes of a [`Picks`] do in each phase, as a `match` on the pick.
struct Phases {
    exits: TokenStream,
    effects: TokenStream,
    entries: TokenStream,
}

impl<'a> Picks<'a> {
    /// An expression for the route that one region picks. Its routes are numbered on from these.
    fn pick(&mut self, unit: &Unit, candidates: &[&'a Transition]) -> TokenStream {
        let select = first_enabled(unit, candidates, &mut |route| {
            let number = some(int(self.routes.len()));
            self.routes.push(route);
            self.patterns.push(number.clone());
            quote!(break 'pick #number;)
        });
        quote!('pick: { #select ::core::option::Option::<::core::primitive::u16>::None })
    }

    /// The picks of a region in which the position alone decides which transition is taken.
    fn by_position(unit: &Unit, candidates: &[&'a Transition]) -> Option<Self> {
        let mut picks = Self::default();
        for &transition in candidates {
            let nests = picks
                .routes
                .last()
                .is_some_and(|last| unit.chart.contains(last.transition.source, transition.source));
            if nests || transition.arms.len() != 1 || !is_sure(unit, transition) {
                return None;
            }
            picks.routes.push(Route { transition, index: 0 });
            picks.patterns.push(span_of(unit, transition.source));
        }
        Some(picks)
    }

    /// With `notes_number`, the entries set the local `taken` to the route's number.
    fn phases(
        &self,
        methods: &mut Methods,
        pick: &TokenStream,
        may_defer: bool,
        notes_number: bool,
    ) -> Phases {
        let unit = methods.unit;
        let (mut exits, mut effects, mut entries): (Arms, Arms, Arms) = Default::default();
        for (index, &route) in self.routes.iter().enumerate() {
            let (transition, pattern) = (route.transition, &self.patterns[index]);
            if transition.defers {
                // Whether a `defer` is taken is only known once all effects have run.
                let (node, id) = (int(transition.source.0), int(transition.id.0));
                effects.add(pattern.clone(), quote!(holder.get_or_insert((#node, #id));));
            } else {
                exits.add(
                    pattern.clone(),
                    join(&[notes::taken(route), exit::exit(methods, route.exit(), transition.source)]),
                );
                let handled = if may_defer { quote!(is_handled = true;) } else { quote!() };
                effects
                    .add(pattern.clone(), join(&[handled, notes::as_part_of(route, effect(methods, route))]));
            }
            let number = int(unit.lowered.route_number(route));
            let note = if notes_number { quote!(taken = #number;) } else { quote!() };
            entries.add(
                pattern.clone(),
                join(&[note, notes::as_part_of(route, enter::targets(methods, route))]),
            );
        }
        Phases {
            exits: exits.over(pick.clone()),
            effects: effects.over(pick.clone()),
            entries: entries.over(pick.clone()),
        }
    }
}

/// An event is deferred once, and only if no region has handled it.
fn with_deferral(unit: &Unit, may_defer: bool, effects: TokenStream) -> TokenStream {
    if !may_defer {
        return effects;
    }
    let (mut hold, mut latest) = (defer(unit, quote!(node), false), Vec::new());
    for transition in unit.chart.transitions() {
        latest.extend(transition.keeps_latest.then(|| int(transition.id.0)));
    }
    if !latest.is_empty() {
        let hold_latest = defer(unit, quote!(node), true);
        hold = quote!(match number { #(#latest)|* => { #hold_latest } _ => { #hold } });
    }
    quote! {
        let (mut holder, mut is_handled) = (::core::option::Option::None, false);
        #effects
        if let (::core::option::Option::Some((node, number)), false) = (holder, is_handled) {
            effects.taken(number, 0);
            #hold
        }
    }
}

fn independent<'a>(
    methods: &mut Methods<'a>,
    by_region: &[Vec<&'a Transition>],
    may_defer: bool,
) -> TokenStream {
    let (unit, mut routes, mut exits) = (methods.unit, Vec::new(), Vec::new());
    let (mut choices, mut effects, mut entries): (TokenStream, TokenStream, TokenStream) = Default::default();
    for (region, candidates) in by_region.iter().enumerate() {
        if candidates.is_empty() {
            continue;
        }
        let (name, mut picks) = (format_ident!("pick_{region}").into_token_stream(), Picks::default());
        let (pick, is_picked) = match Picks::by_position(unit, candidates) {
            Some(decided) => {
                picks = decided;
                let patterns = &picks.patterns;
                (position(unit, unit.layout.regions[region]), quote!(::core::matches!(#name, #(#patterns)|*)))
            }
            None => (picks.pick(unit, candidates), quote!(#name.is_some())),
        };
        let phases = picks.phases(methods, &name, may_defer, true);
        choices.add(quote! {
            let #name = #pick;
            is_picked |= #is_picked;
        });
        exits.insert(0, phases.exits);
        effects.add(phases.effects);
        entries.add(phases.entries);
        routes.append(&mut picks.routes);
    }
    let (locals, effects) = (argument_locals(unit, &routes), with_deferral(unit, may_defer, effects));
    let drop_data = stores::drop_lingering(methods, ROOT);
    quote! {
        let mut is_picked = false;
        #choices
        if is_picked {
            let mut taken = 0;
            #locals #(#exits)* #effects #drop_data #entries
            return ::core::option::Option::Some(taken);
        }
    }
}

fn contested<'a>(
    methods: &mut Methods<'a>,
    by_region: &[Vec<&'a Transition>],
    may_defer: bool,
) -> TokenStream {
    let (unit, private) = (methods.unit, &methods.unit.private);
    let mut contest = Contest { unit, by_region, picks: Picks::default(), slots: 0 };
    let fill = contest.offer(ROOT);
    let nodes = |state: StateId| {
        let (first, end) = (int(state.0), int(unit.chart[state].end.0));
        quote!(#first..#end)
    };
    let mut scopes = Vec::new();
    for &route in &contest.picks.routes {
        let (source, domain) =
            (nodes(route.transition.source), route.arm().domain.map_or(quote!(0..0), nodes));
        let (number, defers) = (int(unit.lowered.route_number(route)), route.transition.defers);
        scopes.push(
            quote!(#private::Scope { route: #number, source: #source, domain: #domain, defers: #defers }),
        );
    }
    let Phases { exits, effects, entries } = contest.picks.phases(methods, &quote!(*pick), may_defer, false);
    let effects = with_deferral(unit, may_defer, quote!(for pick in &picks { #effects }));
    let (slots, locals) = (int(contest.slots), argument_locals(unit, &contest.picks.routes));
    let drop_data = stores::drop_lingering(methods, ROOT);
    quote! {
        let mut picks = [::core::option::Option::None; #slots];
        let _ = #fill;
        let taken = #private::drop_conflicts(&mut picks, const { &[#(#scopes),*] });
        if taken.is_some() {
            #locals
            for pick in ::core::iter::Iterator::rev(picks.iter()) { #exits }
            #effects
            #drop_data
            for pick in &picks { #entries }
            return taken;
        }
    }
}

/// Fills the array `picks`. SCXML orders picks by the first leaf that found nothing further in, so
/// each pick goes into the slot of that leaf.
struct Contest<'b, 'a> {
    unit: &'a Unit<'a>,
    by_region: &'b [Vec<&'a Transition>],
    picks: Picks<'a>,
    slots: usize,
}

impl Contest<'_, '_> {
    /// Whether any region strictly inside `state` has candidates.
    fn has_inside(&self, state: StateId) -> bool {
        self.by_region[self.unit.layout.regions_inside(self.unit.chart, state)]
            .iter()
            .any(|own| !own.is_empty())
    }

    fn is_involved(&self, top: StateId) -> bool {
        !self.by_region[self.unit.layout.spot(top).region].is_empty() || self.has_inside(top)
    }

    /// Lets the region under `top` pick, after the regions inside it. The expression's value is the
    /// slot of the first leaf that has still found nothing.
    fn offer(&mut self, top: StateId) -> TokenStream {
        let (unit, slot) = (self.unit, int(self.slots));
        self.slots += 1;
        let leaf = quote!(::core::option::Option::<::core::primitive::usize>::Some(#slot));
        let (region, mut arms) = (unit.layout.spot(top).region, TokenStream::new());
        for state in unit.chart.subtree(top) {
            if unit.chart[state].kind == Kind::Parallel
                && unit.layout.spot(state).region == region
                && self.has_inside(state)
            {
                let (span, offers) = (span_of(unit, state), self.offers_of_regions(state));
                arms.add(quote!(#span => {
                    let mut open = ::core::option::Option::None;
                    #(open = open.or(#offers);)*
                    open
                }));
            }
        }
        let position = position(unit, top);
        let open = if arms.is_empty() { leaf } else { quote!(match #position { #arms _ => #leaf }) };
        if self.by_region[region].is_empty() {
            return open;
        }
        let pick = self.picks.pick(unit, &self.by_region[region]);
        quote!((#open).filter(|&slot| {
            picks[slot] = #pick;
            picks[slot].is_none()
        }))
    }

    /// Of the regions without candidates, only the first can be the first to find nothing.
    fn offers_of_regions(&mut self, parallel: StateId) -> Vec<TokenStream> {
        let (mut offers, mut has_idle) = (Vec::new(), false);
        for &region in &self.unit.chart[parallel].children {
            if self.is_involved(region) || !std::mem::replace(&mut has_idle, true) {
                offers.push(self.offer(region));
            }
        }
        offers
    }
}
