//! Decides which of the transitions enabled in a STATEMATE step are taken.

use core::mem::discriminant;
use core::ops::Range;

use super::run::Taken;
use super::statemate::Sensed;

/// What one route of a chart does to the configuration. Routes are numbered by priority.
pub enum Claim {
    /// It exits what is inside the first of these nodes.
    Exits(Range<u16>),
    /// It is a targetless reaction of this node.
    Stays(u16),
    /// It defers its event for this node, unless another route takes the event.
    Defers(u16),
}

impl Claim {
    fn node(&self) -> u16 {
        match *self {
            Self::Exits(Range { start: node, .. }) | Self::Stays(node) | Self::Defers(node) => node,
        }
    }
}

/// An enabled route.
struct Offer<'a, E> {
    route: u16,
    /// The index of the event that enabled the route among this step's events, and the event itself.
    cause: Option<(usize, &'a E)>,
}

impl<E> Offer<'_, E> {
    fn arrival(&self) -> Option<usize> {
        self.cause.map(|(arrival, _)| arrival)
    }
}

/// The routes that are enabled in one step: at most `N` transitions, and deferrals of `D` events.
pub struct Choices<'a, E, const N: usize, const D: usize> {
    claims: &'static [Claim],
    /// By priority.
    transitions: heapless::Vec<Offer<'a, E>, N>,
    /// One for each event, in order of arrival.
    deferrals: heapless::Vec<Offer<'a, E>, D>,
}

impl<'a, E, const N: usize, const D: usize> Choices<'a, E, N, D> {
    /// No route is enabled yet. `claims` describes each.
    #[must_use]
    pub const fn none(claims: &'static [Claim]) -> Self {
        Self { claims, transitions: heapless::Vec::new(), deferrals: heapless::Vec::new() }
    }

    /// Notes that `route` is enabled. The macro has counted how many can be.
    pub fn offer(&mut self, route: u16, cause: Option<(usize, &'a E)>) {
        let offer = Offer { route, cause };
        if !matches!(self.claims[usize::from(route)], Claim::Defers(_)) {
            let index = self.transitions.partition_point(|other| other.route <= route);
            self.transitions.insert(index, offer).ok();
        } else if let Err(index) = self.deferrals.binary_search_by_key(&offer.arrival(), Offer::arrival)
            && index < D
        {
            // `D` is more than the machine can hold, so the step fails if any is dropped here.
            self.deferrals.truncate(D - 1);
            self.deferrals.insert(index, offer).ok();
        }
    }

    /// If no more deferrals fit, drops one that a newer event is sure to replace. `latest` are the
    /// routes of `defer latest`. The transitions may take `N` of the newer events.
    pub fn make_room(&mut self, latest: &[u16]) {
        if !self.deferrals.is_full() {
            return;
        }
        let kind = |offer: &Offer<E>| {
            (self.claims[usize::from(offer.route)].node(), offer.cause.map(|(_, event)| discriminant(event)))
        };
        let is_replaced = |&index: &usize| {
            let (old, newer) = (&self.deferrals[index], self.deferrals[index + 1..].iter());
            newer.filter(|new| latest.contains(&new.route) && kind(new) == kind(old)).count() > N
        };
        if let Some(index) = (0..D).find(is_replaced) {
            self.deferrals.remove(index);
        }
    }

    /// Drops each transition whose state is exited by one of a higher scope, and each deferral of
    /// an event that is taken care of. Returns the first route that is left.
    pub fn settle(&mut self, sensed: &impl Sensed<E>) -> Taken {
        let claims = self.claims;
        let claim = |offer: &Offer<E>| &claims[usize::from(offer.route)];
        let mut exited_until = 0;
        self.transitions.retain(|offer| {
            let is_kept = claim(offer).node() >= exited_until;
            if let (true, Claim::Exits(nodes)) = (is_kept, claim(offer)) {
                exited_until = nodes.end;
            }
            is_kept
        });
        self.deferrals
            .retain(|deferral| self.transitions.iter().all(|taken| taken.arrival() != deferral.arrival()));
        sensed
            .note_taken(|| self.transitions.iter().chain(&self.deferrals).any(|offer| offer.cause.is_some()));
        self.transitions.first().or(self.deferrals.first()).map(|offer| offer.route)
    }

    /// The routes to take, each with its event and that event's index in the step. Routes that exit nothing come first,
    /// while their states are still active.
    pub fn iter(&self) -> impl Iterator<Item = (u16, Option<(usize, &'a E)>)> {
        let exits = |offer: &&Offer<E>| matches!(self.claims[usize::from(offer.route)], Claim::Exits(_));
        let reactions = self.transitions.iter().filter(move |offer| !exits(offer));
        let all = self.deferrals.iter().chain(reactions).chain(self.transitions.iter().filter(exits));
        all.map(|offer| (offer.route, offer.cause))
    }
}
