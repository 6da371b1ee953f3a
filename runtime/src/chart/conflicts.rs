//! Resolves conflicts between transitions that were chosen in different regions but would exit the same state.

use core::ops::Range;

/// The nodes that a transition touches, each state with its descendants as one range.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Its number among the chart's routes.
    pub route: u16,
    /// The state that it is written on.
    pub source: Range<u16>,
    /// The state whose descendants it exits. Empty if it has no target.
    pub domain: Range<u16>,
    /// Whether it is a `defer`, which keeps its event from the states around it.
    pub defers: bool,
}

impl Scope {
    #[inline]
    fn conflicts_with(&self, other: &Self) -> bool {
        if self.defers || other.defers {
            return self.is_inside(other) || other.is_inside(self);
        }
        self.domain.start.max(other.domain.start) < self.domain.end.min(other.domain.end)
    }

    #[inline]
    fn is_inside(&self, other: &Self) -> bool {
        other.source.start < self.source.start && self.source.start < other.source.end
    }
}

/// SCXML's `removeConflictingTransitions`: a later pick beats its rivals only if it is written
/// inside every one of them. Picks index `scopes`, and the losers become `None`.
/// Returns the route of the first winner.
#[inline]
pub fn drop_conflicts<const N: usize>(picks: &mut [Option<u16>; N], scopes: &[Scope]) -> Option<u16> {
    let scope_of = |pick: Option<u16>| scopes.get(usize::from(pick?));
    for index in 1..picks.len() {
        let Some(scope) = scope_of(picks[index]) else {
            continue;
        };
        let rival = |pick: Option<u16>| scope_of(pick).filter(|other| scope.conflicts_with(other));
        let earlier = &mut picks[..index];
        let mut rivals = earlier.iter().filter_map(|&pick| rival(pick));
        if rivals.all(|other| scope.is_inside(other)) {
            for pick in earlier {
                pick.take_if(|&mut route| rival(Some(route)).is_some());
            }
        } else {
            picks[index] = None;
        }
    }
    picks.iter().find_map(|&pick| scope_of(pick)).map(|winner| winner.route)
}
