//! One microstep for one trigger, in the simplest shape that its transitions allow.
//!
//! Most triggers can enable only one transition at a time, which is taken where it is found.
//! Otherwise each region makes a pick, and then come all exits, all actions and all entries. Only
//! if two picks could exit the same state are conflicts settled at run time.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::select::Route;
use super::{Generator, int, switch};
use crate::chart::model::{Kind, ROOT, StateId, Transition};

/// The candidates of each region.
type ByRegion<'a> = BTreeMap<usize, Vec<&'a Transition>>;

/// Routes that can stand in one variable, each with a pattern for the value that stands for it.
type Numbered<'a> = Vec<(TokenStream, Route<'a>)>;

impl<'a> Generator<'a> {
    /// Code that takes the enabled ones of `candidates` and returns, or else falls through.
    pub(super) fn microstep(&self, candidates: &[&'a Transition]) -> TokenStream {
        let (chart, region_of) = (self.chart, |state| self.layout.spot(state).region);
        let sources: BTreeSet<_> = candidates.iter().map(|transition| transition.source).collect();
        let spans_regions = sources.iter().any(|&source| {
            chart
                .lineage(source)
                .any(|outer| sources.contains(&outer) && region_of(outer) != region_of(source))
        });
        let mut by_region = ByRegion::new();
        for &transition in candidates {
            by_region.entry(region_of(transition.source)).or_default().push(transition);
        }
        let involved = self.involved_regions(&by_region);
        let parallels: BTreeSet<_> = involved.iter().map(|&top| chart[top].parent).collect();
        let has_orthogonal_sources = parallels.len() < involved.len();

        let mut routes = candidates.iter().copied().flat_map(Route::all);
        // Of two nested transitions that both have targets, the inner one always wins.
        if !has_orthogonal_sources
            && (!spans_regions
                || routes.clone().all(|route| route.arm.domain.is_some() || route.transition.defers))
        {
            self.select(candidates, |route| self.take(route, route.transition.source))
        } else if !spans_regions
            && routes.all(|route| region_of(route.scope()) == region_of(route.transition.source))
        {
            self.independent(&by_region)
        } else {
            self.contested(&by_region, &involved)
        }
    }

    /// The top states of the regions that have candidates, or regions with candidates inside them.
    fn involved_regions(&self, by_region: &ByRegion) -> BTreeSet<StateId> {
        let around = by_region.keys().flat_map(|&region| self.chart.lineage(self.layout.regions[region]));
        around.filter(|&state| self.layout.is_region(state)).collect()
    }

    /// An expression for the number of the route that one region picks, counted on from `routes`.
    fn pick(&self, candidates: &[&'a Transition], routes: &mut Numbered<'a>) -> TokenStream {
        let select = self.select(candidates, |route| {
            let number = int(routes.len());
            routes.push((quote!(::core::option::Option::Some(#number)), route));
            quote!(break 'pick ::core::option::Option::Some(#number);)
        });
        quote!('pick: { #select ::core::option::Option::<::core::primitive::u16>::None })
    }

    /// Runs `phase` for the route that `pick` holds.
    fn phase(
        &self,
        pick: TokenStream,
        routes: &Numbered<'a>,
        phase: impl Fn(Route<'a>) -> TokenStream,
    ) -> TokenStream {
        switch(pick, routes.iter().map(|(pattern, route)| (pattern.clone(), phase(*route))))
    }

    /// The routes of a region in which the position alone says which is taken.
    fn decided_by_position(&self, candidates: &[&'a Transition]) -> Option<Numbered<'a>> {
        let are_apart =
            candidates.windows(2).all(|pair| !self.chart.contains(pair[0].source, pair[1].source));
        let each = candidates.iter().map(|&transition| match &transition.arms[..] {
            [arm] if are_apart && self.is_sure(transition) => {
                Some((self.span_of(transition.source), Route { transition, arm }))
            }
            _ => None,
        });
        each.collect()
    }

    /// The first phase of a route that may be taken together with others. Whether a `defer` is taken
    /// is only known later.
    fn joint_exits(&self, route: Route) -> TokenStream {
        let note = (!route.transition.defers).then(|| self.note_taken(route));
        note.into_iter().chain([self.exits(route, route.transition.source)]).collect()
    }

    /// The effect of a route that may be taken together with others.
    fn joint_effect(&self, route: Route, deferral: Deferral) -> TokenStream {
        let (node, effect) = (int(route.transition.source.0), self.as_part_of(route, self.effect(route)));
        let number = self.number_of(route.transition);
        match deferral {
            Deferral::Impossible => effect,
            Deferral::Possible if route.transition.defers => quote!(holder.get_or_insert((#node, #number));),
            Deferral::Possible => quote!(is_handled = true; #effect),
        }
    }

    /// An event is deferred once, and only if no region has handled it.
    fn with_deferral(&self, deferral: Deferral, effects: TokenStream) -> TokenStream {
        if deferral == Deferral::Impossible {
            return effects;
        }
        let defer = self.defer(quote!(node));
        quote! {
            let (mut holder, mut is_handled) = (::core::option::Option::None, false);
            #effects
            if let (::core::option::Option::Some((node, number)), false) = (holder, is_handled) {
                effects.taken(number, 0);
                #defer
            }
        }
    }

    fn independent(&self, by_region: &ByRegion<'a>) -> TokenStream {
        let mut code = TokenStream::new();
        let mut picks = Vec::new();
        for (&region, candidates) in by_region {
            let (name, mut routes) = (format_ident!("pick_{region}"), Numbered::new());
            let top = self.layout.regions[region];
            let pick = match self.decided_by_position(candidates) {
                Some(decided) => {
                    routes = decided;
                    self.position(top)
                }
                None => self.pick(candidates, &mut routes),
            };
            let patterns = routes.iter().map(|(pattern, _)| pattern);
            code.extend(quote! {
                let #name = #pick;
                is_picked |= ::core::matches!(#name, #(#patterns)|*);
            });
            picks.push((quote!(#name), routes));
        }
        let each = |phase: &dyn Fn(Route<'a>) -> TokenStream| -> Vec<_> {
            picks.iter().map(|(pick, routes)| self.phase(pick.clone(), routes, phase)).collect()
        };
        let exits = each(&|route| self.joint_exits(route)).into_iter().rev();
        let deferral = Deferral::among(by_region);
        let effects = each(&|route| self.joint_effect(route, deferral));
        let (effects, entries) = (
            self.with_deferral(deferral, quote!(#(#effects)*)),
            each(&|route| {
                let (number, entries) =
                    (self.route_number(route), self.as_part_of(route, self.entries(route)));
                quote!(taken = #number; #entries)
            }),
        );
        let locals =
            self.argument_locals(picks.iter().flat_map(|(_, routes)| routes).map(|(_, route)| *route));
        let drop_data = self.drop_lingering_data(ROOT);
        quote! {
            let mut is_picked = false;
            #code
            if is_picked {
                let mut taken = 0;
                #locals #(#exits)* #effects #drop_data #(#entries)*
                return ::core::option::Option::Some(taken);
            }
        }
    }

    fn contested(&self, by_region: &ByRegion<'a>, involved: &BTreeSet<StateId>) -> TokenStream {
        let mut contest = Contest { by_region, involved, routes: Numbered::new(), slots: 0 };
        let fill = self.offer(ROOT, &mut contest);
        let (private, routes, slots) = (&self.private, &contest.routes, int(contest.slots));
        let nodes = |state: StateId| {
            let (first, end) = (int(state.0), int(self.chart[state].end.0));
            quote!(#first..#end)
        };
        let scopes = routes.iter().map(|(_, route)| {
            let (source, domain) =
                (nodes(route.transition.source), route.arm.domain.map_or(quote!(0..0), nodes));
            let (number, defers) = (self.route_number(*route), route.transition.defers);
            quote!(#private::Scope { route: #number, source: #source, domain: #domain, defers: #defers })
        });
        let exits = self.phase(quote!(*pick), routes, |route| self.joint_exits(route));
        let deferral = Deferral::among(by_region);
        let effects = self.phase(quote!(*pick), routes, |route| self.joint_effect(route, deferral));
        let effects = self.with_deferral(deferral, quote!(for pick in &picks { #effects }));
        let entries = self.phase(quote!(*pick), routes, |route| self.as_part_of(route, self.entries(route)));
        let locals = self.argument_locals(routes.iter().map(|(_, route)| *route));
        let drop_data = self.drop_lingering_data(ROOT);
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

    /// Lets the region under `top` pick, after the regions inside it. SCXML orders picks by the
    /// first leaf that found nothing further in, so each pick goes into the slot of that leaf.
    /// The expression's value is the slot of the first leaf that has still found nothing.
    fn offer(&self, top: StateId, contest: &mut Contest<'_, 'a>) -> TokenStream {
        let chart = self.chart;
        let slot = int(contest.slots);
        contest.slots += 1;
        let leaf = quote!(::core::option::Option::<::core::primitive::usize>::Some(#slot));
        if !contest.involved.contains(&top) {
            return leaf;
        }
        let region = self.layout.spot(top).region;
        let parallels = chart.subtree(top).filter(|&state| {
            let has_candidates =
                || chart[state].children.iter().any(|child| contest.involved.contains(child));
            chart[state].kind == Kind::Parallel
                && self.layout.spot(state).region == region
                && has_candidates()
        });
        let mut arms = TokenStream::new();
        for parallel in parallels.collect::<Vec<_>>() {
            let regions = &chart[parallel].children;
            let first_idle = regions.iter().find(|region| !contest.involved.contains(region));
            let relevant = regions
                .iter()
                .filter(|&region| contest.involved.contains(region) || Some(region) == first_idle);
            let offers: Vec<_> =
                relevant.collect::<Vec<_>>().into_iter().map(|&region| self.offer(region, contest)).collect();
            let span = self.span_of(parallel);
            arms.extend(quote!(#span => {
                let mut open = ::core::option::Option::None;
                #(open = open.or(#offers);)*
                open
            }));
        }
        let position = self.position(top);
        let open = if arms.is_empty() { leaf } else { quote!(match #position { #arms _ => #leaf }) };
        let Some(candidates) = contest.by_region.get(&region) else {
            return open;
        };
        let pick = self.pick(candidates, &mut contest.routes);
        quote!((#open).filter(|&slot| {
            picks[slot] = #pick;
            picks[slot].is_none()
        }))
    }
}

/// The bookkeeping of [`Generator::offer`].
struct Contest<'b, 'a> {
    by_region: &'b ByRegion<'a>,
    involved: &'b BTreeSet<StateId>,
    routes: Numbered<'a>,
    slots: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Deferral {
    Possible,
    Impossible,
}

impl Deferral {
    fn among(candidates: &ByRegion) -> Self {
        if candidates.values().flatten().any(|transition| transition.defers) {
            Self::Possible
        } else {
            Self::Impossible
        }
    }
}
