//! What a `claim` does to its pool.
//!
//! A claim is one generated function, which runs a [`Search`] and answers with its filter and score.
//! The pool is borrowed anew for each step, so that those can read the context that lends it.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use super::{Claimant, Pool, Waiter};

/// What a machine wants of one of its claims.
pub struct Request<'a, K> {
    /// The claim's number, which is the same in every machine.
    pub claim: u32,
    /// What to do.
    pub deed: Deed,
    /// The key that its state has, or that a `resume` has kept.
    pub key: Option<&'a K>,
    /// The claims of the states that the transition would exit.
    pub leaving: &'a [u32],
    /// The claims that have just been promised a place for the same transition.
    pub earlier: &'a [u32],
    /// For each claim of the chart: its number, whether a transition that has been chosen is
    /// promised a place for it, and whether that has given one back.
    pub step: &'a [(u32, bool, bool)],
}

/// Each gives a key if it has worked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    /// Finds a place, and promises it.
    Ask,
    /// The same, or else joins the line.
    AskOrWait,
    /// Takes the promised place.
    Take,
    /// Says whether the promised place is one of the request's key.
    Compare,
    /// Frees a place of the request's key.
    GiveBack,
    /// Stops waiting.
    LeaveLine,
    /// Takes a place of the request's key, whoever waits.
    Reclaim,
}

/// One request under way.
pub struct Search<'a, K> {
    request: Request<'a, K>,
    claimant: Claimant,
    has_score: bool,
    stage: Stage,
    /// The thing to look at next.
    next: usize,
    /// A thing for each free place that is due to someone further up the line.
    due: Vec<usize>,
    /// Whether the thing at hand is the request's key, and whether it is the owner's already.
    ties: (bool, bool),
    best: Option<(usize, Rank)>,
    wanted: Vec<(usize, f64)>,
}

/// A kept key comes before any score, and a place that is handed on wins a tie.
type Rank = (bool, f64, bool);

#[derive(PartialEq)]
enum Stage {
    New,
    /// The free things are judged.
    Free,
    /// None would do, so the others are, to tell the line what this owner waits for.
    Taken,
}

impl<'a, K: Clone + PartialEq> Search<'a, K> {
    /// Without a score, the first key that will do is the best.
    pub fn new(request: Request<'a, K>, owner: impl Into<u64>, has_score: bool) -> Self {
        Self {
            claimant: Claimant { owner: owner.into(), claim: request.claim },
            request,
            has_score,
            stage: Stage::New,
            next: 0,
            due: Vec::new(),
            ties: (false, false),
            best: None,
            wanted: Vec::new(),
        }
    }

    /// The answer, or the next key to judge. If its filter lets it through, call [`offer`](Self::offer).
    pub fn step(&mut self, pool: &mut Pool<K>) -> ControlFlow<Option<K>, K> {
        if self.stage == Stage::New {
            self.at_once(pool)?;
            (self.stage, self.due) = (Stage::Free, self.due_to_others(pool));
        }
        loop {
            while self.next < pool.things.len() {
                self.next += 1;
                if self.needs_judging(pool, self.next - 1) {
                    return Continue(pool.things[self.next - 1].key.clone());
                }
            }
            if self.stage == Stage::Taken || self.best.is_some() || self.request.deed != Deed::AskOrWait {
                return Break(self.conclude(pool));
            }
            (self.stage, self.next) = (Stage::Taken, 0);
        }
    }

    /// The last key will do, and has this score.
    pub fn offer(&mut self, score: f64) {
        let (index, score) = (self.next - 1, if score.is_nan() { f64::NEG_INFINITY } else { score });
        let rank = (self.ties.0, score, self.ties.1);
        if self.stage == Stage::Taken {
            self.wanted.push((index, score));
        } else if self.best.is_none_or(|(_, best)| rank > best) {
            self.best = Some((index, rank));
        }
    }

    /// Does the deeds that need no search.
    fn at_once(&self, pool: &mut Pool<K>) -> ControlFlow<Option<K>> {
        let claimant = self.claimant;
        let own = |pool: &Pool<K>| pool.position(self.request.key?);
        let promised = pool.promised.iter().find(|(each, _)| *each == claimant).map(|&(_, index)| index);
        let found = match self.request.deed {
            Deed::Ask | Deed::AskOrWait => return Continue(()),
            Deed::Take => match promised.filter(|&index| pool.has_room(index)) {
                Some(index) => Some(pool.take(claimant, index)),
                // An action has changed the pool or the owner since.
                None => return Continue(()),
            },
            Deed::Compare => promised.filter(|&index| Some(index) == own(pool)),
            Deed::GiveBack => {
                pool.give_back(claimant, own(pool));
                None
            }
            Deed::LeaveLine => {
                pool.line.retain(|waiter| waiter.claimant != claimant);
                None
            }
            Deed::Reclaim => own(pool).and_then(|index| {
                let is_held = pool.things[index].holders.contains(&claimant);
                if is_held { Some(index) } else { pool.has_room(index).then(|| pool.take(claimant, index)) }
            }),
        };
        Break(found.map(|index| pool.things[index].key.clone()))
    }

    fn needs_judging(&mut self, pool: &Pool<K>, index: usize) -> bool {
        let (own, spare) = self.room(pool, index);
        let is_free = own > 0 || spare > count(&self.due, index);
        if self.stage == Stage::Taken || !is_free {
            return self.stage == Stage::Taken && !is_free;
        }
        self.ties = (self.request.key == Some(&pool.things[index].key), own > 0);
        let highest = (self.ties.0, if self.has_score { f64::INFINITY } else { 0.0 }, self.ties.1);
        self.best.is_none_or(|(_, best)| highest > best)
    }

    /// How many places of a thing this transition hands on, and how many others are empty. Neither
    /// counts those that are promised.
    fn room(&self, pool: &Pool<K>, index: usize) -> (usize, usize) {
        let (Request { leaving, earlier, step, claim, .. }, thing) = (&self.request, &pool.things[index]);
        let is_own = |other: &Claimant| other.owner == self.claimant.owner;
        let noted = |notes: &[(Claimant, usize)], counts: &dyn Fn(&Claimant) -> bool| {
            notes.iter().filter(|(other, at)| *at == index && counts(other)).count()
        };
        let promised = noted(&pool.promised, &|other| {
            let is_chosen = step.iter().any(|&(each, is_promised, _)| each == other.claim && is_promised);
            other.claim != *claim && (is_chosen || earlier.contains(&other.claim))
        });
        let given_back = noted(&pool.given_back, &|other| {
            is_own(other) && step.iter().any(|&(each, _, is_back)| each == other.claim && is_back)
        });
        let left =
            thing.holders.iter().filter(|other| is_own(other) && leaving.contains(&other.claim)).count();
        let empty = thing.places.saturating_sub(thing.holders.len());
        let own = left + given_back.min(empty);
        let spare = empty.saturating_sub(given_back).saturating_sub(promised.saturating_sub(own));
        (own.saturating_sub(promised), spare)
    }

    /// Gives each owner ahead of this one the best place that is left for it.
    fn due_to_others(&self, pool: &Pool<K>) -> Vec<usize> {
        let (mut due, spare) = (Vec::new(), |index| self.room(pool, index).1);
        let ahead = pool.line.iter().position(|waiter| waiter.claimant.owner == self.claimant.owner);
        let ahead = &pool.line[..ahead.unwrap_or(pool.line.len())];
        if ahead.is_empty() {
            return due;
        }
        let all = (0..pool.things.len()).map(spare).fold(0, usize::saturating_add);
        for waiter in ahead {
            if due.len() == all {
                break;
            }
            let best = waiter.wants.iter().find(|&&index| spare(index) > count(&due, index));
            due.extend(best);
        }
        due
    }

    fn conclude(&mut self, pool: &mut Pool<K>) -> Option<K> {
        let claimant = self.claimant;
        let Some((index, _)) = self.best else {
            if self.request.deed == Deed::AskOrWait {
                self.wanted.sort_by(|a, b| b.1.total_cmp(&a.1));
                pool.wait(claimant, self.wanted.iter().map(|&(index, _)| index));
            }
            return None;
        };
        if self.request.deed == Deed::Take {
            pool.take(claimant, index);
        } else {
            note(&mut pool.promised, claimant, Some(index));
        }
        Some(pool.things[index].key.clone())
    }
}

impl<K> Pool<K> {
    fn has_room(&self, index: usize) -> bool {
        self.things[index].holders.len() < self.things[index].places
    }

    fn take(&mut self, claimant: Claimant, index: usize) -> usize {
        self.things[index].holders.push(claimant);
        self.line.retain(|waiter| waiter.claimant != claimant);
        note(&mut self.promised, claimant, None);
        let is_handed_on = |&(other, at): &(Claimant, usize)| other.owner == claimant.owner && at == index;
        if let Some(used) = self.given_back.iter().rposition(is_handed_on) {
            self.given_back.remove(used);
        }
        index
    }

    fn give_back(&mut self, claimant: Claimant, index: Option<usize>) {
        let freed = index.and_then(|index| {
            let holders = &mut self.things[index].holders;
            // A patch may have renamed the state.
            let by_owner = || holders.iter().position(|holder| holder.owner == claimant.owner);
            let place = holders.iter().position(|holder| *holder == claimant).or_else(by_owner)?;
            holders.remove(place);
            Some(index)
        });
        note(&mut self.given_back, claimant, freed);
    }

    fn wait(&mut self, claimant: Claimant, wants: impl Iterator<Item = usize>) {
        let place = self.line.iter().position(|waiter| waiter.claimant == claimant).unwrap_or_else(|| {
            self.line.push(Waiter { claimant, wants: Vec::new() });
            self.line.len() - 1
        });
        self.line[place].wants.clear();
        self.line[place].wants.extend(wants);
    }
}

/// Replaces the note about the claim of `claimant`. One machine steps at a time, so one is enough.
fn note(notes: &mut Vec<(Claimant, usize)>, claimant: Claimant, index: Option<usize>) {
    notes.retain(|(other, _)| other.claim != claimant.claim);
    notes.extend(index.map(|index| (claimant, index)));
}

#[inline]
fn count(indexes: &[usize], index: usize) -> usize {
    indexes.iter().filter(|&&each| each == index).count()
}
