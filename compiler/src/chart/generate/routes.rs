//! The list of a chart's routes, by which an error names the transitions of a loop:
//!
//! ```text
//! const ROUTES: &'static str = "0 Shut on Push if .. => Open (line 4)\00 Open after .. => Shut (line 5)\0";
//! ```
//!
//! It holds names only, because a game that does not record must not carry its guards' source text.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::select::Route;
use super::{Generator, int};
use crate::chart::model::{Chart, SignalKind, Target, Transition, Trigger, Variant};
use crate::syntax::tokens::plain;

/// Every route of `chart` in the order of their numbers, which is STATEMATE's order of priority.
pub(super) fn numbered(chart: &Chart) -> Vec<Route<'_>> {
    let mut routes: Vec<_> = chart.transitions().flat_map(Route::all).collect();
    routes.sort_by_key(|route| (route.scope(), route.arm.domain.is_some()));
    routes
}

impl Generator<'_> {
    pub(super) fn route_number(&self, route: Route) -> Literal {
        int(self.route_numbers[&std::ptr::from_ref(route.arm)])
    }

    /// `Shape::ROUTES`.
    pub(super) fn route_list(&self) -> TokenStream {
        let text = String::from_iter(self.routes.iter().map(|&route| {
            let Route { transition, arm } = route;
            let (source, trigger) = (&self.chart[transition.source].label, self.trigger_names(transition));
            let targets =
                Vec::from_iter(arm.targets.iter().map(|target| self.target_name(target))).join(", ");
            let arrow = if targets.is_empty() { "" } else { " => " };
            let (scope, line) = (route.scope().0, transition.location.line);
            format!("{scope} {source} {trigger}{arrow}{targets} (line {line})\0")
        }));
        quote!(const ROUTES: &'static ::core::primitive::str = #text;)
    }

    /// The trigger and guard, with `..` in place of any Rust.
    fn trigger_names(&self, transition: &Transition) -> String {
        let trigger = match &transition.trigger {
            Trigger::Eventless if transition.is_when => return "when ..".to_owned(),
            Trigger::Eventless => "always".to_owned(),
            Trigger::Timer(delay) => if delay.repeats { "every .." } else { "after .." }.to_owned(),
            Trigger::Signal(signal) if signal.kind == SignalKind::Done => "on done".to_owned(),
            Trigger::Signal(signal) => {
                format!("on {}({})", signal.kind.word(), self.chart[signal.state].label)
            }
            Trigger::Event(cases) => {
                let name =
                    |case: &Option<Variant>| case.as_ref().map_or("_".to_owned(), |case| plain(&case.name));
                let word = if transition.defers { "defer" } else { "on" };
                format!("{word} {}", Vec::from_iter(cases.iter().map(name)).join(" | "))
            }
        };
        if transition.is_guarded { trigger + " if .." } else { trigger }
    }

    fn target_name(&self, target: &Target) -> &str {
        target.history.map_or(&self.chart[target.state].label, |history| &self.chart[history].label)
    }
}
