//! The page's breakpoints, by their numbers in one group's charts.

use super::catalogue::Part;
use crate::request::Breakpoint;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spot {
    State(usize),
    Transition(usize),
}

/// Each has its part, its spot, and whether it is for any NPC.
#[derive(Default)]
pub(super) struct Breakpoints(Vec<(usize, Spot, bool)>);

impl Breakpoints {
    /// Leaves out those that belong to other groups' charts.
    pub fn resolve(wanted: &[Breakpoint], parts: &[Part]) -> Self {
        let mut resolved = Vec::new();
        for Breakpoint { chart, name, any } in wanted {
            for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.path == *chart) {
                let transition = || part.captions.iter().position(|caption| caption == name);
                let spot = part.state(name).map(Spot::State).or_else(|| transition().map(Spot::Transition));
                resolved.extend(spot.map(|spot| (index, spot, *any)));
            }
        }
        Self(resolved)
    }

    pub fn has_any(&self) -> bool {
        self.0.iter().any(|&(.., any)| any)
    }

    /// The parts that have a breakpoint on `spot` for this NPC.
    pub fn parts_at(&self, spot: Spot, is_watched: bool) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .filter(move |&&(_, own, any)| own == spot && (any || is_watched))
            .map(|&(part, ..)| part)
    }
}
