//! Calls the user's compiled Rust on behalf of a reloaded chart.

use alloc::vec::Vec;
use core::ops::Range;
use core::time::Duration;

use walkon_model::interpreter::{Occasion, Request};
use walkon_model::{Call, StateId, Transition, TransitionId};

use super::order::{Answer, Input, Order, Wish};
use super::{Edition, Fields};
use crate::chart::WHOLE_CHART;
use crate::host::detail::Detail;
use crate::pool::Deed;
use crate::random::Stream;
use crate::{AnyState, StepErrorKind};

/// An event, as its index among the step's events and the name of its variant.
#[derive(Clone, Copy)]
pub(super) struct Arrival(pub usize, pub &'static str);

/// Generated code and its `Effects`, type-erased so that the interpreter is compiled once, as part of this crate.
pub(super) trait Driver {
    fn order(&mut self, arrival: Option<usize>, order: Order<'_>) -> Option<Answer>;
    fn tell(&mut self, detail: Detail<'_, ()>);
    fn entered(&mut self, state: AnyState);
    fn exited(&mut self, state: AnyState);
    fn signal(&mut self, code: u16);
    fn refuse(&mut self, kind: StepErrorKind);
    fn speak_for(&mut self, nodes: Range<u16>);
}

impl<'a> Input<'a> {
    pub(super) fn new(
        piece: usize,
        call: &'a Call,
        stream: &'a mut Stream,
        is_in: &'a dyn Fn(usize) -> bool,
    ) -> Self {
        let (zero, literals) = (Duration::ZERO, &call.needs.literals);
        Self {
            piece,
            transition: 0,
            dt: zero,
            elapsed: zero,
            literals,
            stream,
            outputs: &[],
            request: None,
            is_in,
        }
    }
}

/// Answers the `is_in!`s of `call`.
pub(super) fn tests(call: &Call, is_active: impl Fn(StateId) -> bool) -> impl Fn(usize) -> bool {
    move |index| call.needs.tested_states.get(index).copied().flatten().is_some_and(&is_active)
}

/// A machine in the middle of a job.
pub(super) struct Caller<'a, 'f> {
    pub edition: &'static Edition,
    pub fields: &'a mut Fields<'f>,
    pub driver: &'a mut dyn Driver,
}

impl Caller<'_, '_> {
    pub fn call(&mut self, call: &Call, occasion: &Occasion<'_, Arrival>, is_in: &[bool]) -> Option<Answer> {
        self.invoke(self.edition.piece(call)?, call, (occasion, is_in), (None, None))
    }

    /// Runs the continuation of `transition`, unless that has been done.
    pub fn go_on(
        &mut self,
        transition: &Transition,
        outputs: &[usize],
        occasion: &Occasion<'_, Arrival>,
        is_in: &[bool],
    ) -> Option<Answer> {
        let (piece, call) =
            (self.edition.piece(transition.guards.first()?)?, &transition.continuation.as_ref()?.call);
        self.invoke(piece, call, (occasion, is_in), (Some(outputs), None))
    }

    /// Performs `deed` on the pool of the `claim` in `occasion.transition`.
    pub fn ask_pool(
        &mut self,
        deed: Deed,
        request: Option<&Request>,
        occasion: &Occasion<'_, Arrival>,
        is_in: &[bool],
    ) -> Option<Answer> {
        let (claims, claim) = (&self.edition.claims, occasion.transition?);
        let number =
            |id: &TransitionId| claims.iter().find(|(claim, _)| claim.id == *id).map(|&(_, number)| number);
        let (mut leaving, mut earlier, mut step) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(request) = request {
            leaving.extend(request.leaving.iter().filter_map(number));
            earlier.extend(request.earlier.iter().filter_map(number));
            for &(Transition { id, .. }, number) in claims {
                step.push((number, request.promised.contains(id), request.given_back.contains(id)));
            }
        }
        let (call, resumes) = (claim.guards.first()?, request.is_some_and(|request| request.resumes));
        let wish = Wish {
            claim: number(&claim.id)?,
            deed,
            resumes,
            leaving: &leaving,
            earlier: &earlier,
            step: &step,
        };
        self.invoke(self.edition.piece(call)?, call, (occasion, is_in), (None, Some(wish)))
    }

    /// Like `ask_pool`, but outside a step, for a deed that needs no search.
    pub fn tell_pool(&mut self, claim: &Transition, deed: Deed) -> bool {
        let occasion = Occasion { transition: Some(claim), ..Occasion::new(walkon_model::Stream::Steps) };
        Answer::is_yes(self.ask_pool(deed, None, &occasion, &[]))
    }

    fn invoke(
        &mut self,
        piece: usize,
        call: &Call,
        (occasion, is_in): (&Occasion<'_, Arrival>, &[bool]),
        (outputs, request): (Option<&[usize]>, Option<Wish<'_>>),
    ) -> Option<Answer> {
        let tests = tests(call, |state| is_in.get(state.0) == Some(&true));
        let input = Input {
            transition: occasion.transition.map_or(0, |transition| transition.id.0),
            dt: occasion.dt,
            elapsed: occasion.elapsed,
            outputs: outputs.unwrap_or_default(),
            request,
            ..Input::new(piece, call, self.fields.stream(occasion.stream), &tests)
        };
        let host = call.private_to.filter(|_| call.keeps_events_private());
        if let Some(host) = host {
            self.driver.speak_for(host.0 as u16..self.edition.chart[host].end.0 as u16);
        }
        let order = if outputs.is_some() { Order::Continue(input) } else { Order::Run(input) };
        let answer = self.driver.order(occasion.event.map(|event| event.0), order);
        if host.is_some() {
            self.driver.speak_for(WHOLE_CHART);
        }
        answer
    }

    pub fn has_store(&mut self, built: usize) -> bool {
        Answer::is_yes(self.driver.order(None, Order::Has(built)))
    }
}
