//! Implements the interpreter's `World` trait on top of a compiled machine.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::time::Duration;

use walkon_model::interpreter::{self as model, Effect, Lack, Note, Occasion, Request};
use walkon_model::saved::LateFields;
use walkon_model::{Call, CodeId, Input, Name, StoreId, Stream};

use super::calls::{Arrival, Caller};
use super::order::{Answer, Order};
use super::run::Outcome;
use super::stash::Change;
use crate::host::detail::Detail;
use crate::pool::Deed;
use crate::{Ending, Nanos, StepErrorKind};

pub(super) struct World<'a, 'f> {
    /// The interpreter asks about switches and stores through `&self`.
    pub caller: RefCell<Caller<'a, 'f>>,
    pub outcome: Outcome,
    /// The arguments that the continuation of the transition at hand is to make.
    outputs: Vec<usize>,
    made: Vec<StoreId>,
}

impl<'a, 'f> World<'a, 'f> {
    pub fn new(caller: Caller<'a, 'f>) -> Self {
        Self {
            caller: RefCell::new(caller),
            outcome: Outcome::default(),
            outputs: Vec::new(),
            made: Vec::new(),
        }
    }
}

pub(super) fn ending(ending: walkon_model::Ending) -> Ending {
    match ending {
        walkon_model::Ending::Success => Ending::Success,
        walkon_model::Ending::Failure => Ending::Failure,
    }
}

/// The one number of a call that is just a literal.
pub(super) fn literal(call: &Call) -> Option<f64> {
    call.needs.literals.first().filter(|_| call.id == CodeId::LITERAL).map(|&bits| f64::from_bits(bits))
}

impl model::World for World<'_, '_> {
    type Event = Arrival;

    fn variant<'a>(&'a self, event: &'a Arrival) -> &'a str {
        event.1
    }

    fn event(&self, _: &str) -> Arrival {
        unreachable!("an edition keeps no script that makes an event")
    }

    fn holds(&mut self, call: &Call, occasion: &Occasion<Arrival>, is_in: &[bool]) -> bool {
        Answer::is_yes(self.caller.get_mut().call(call, occasion, is_in))
    }

    fn claim(&mut self, request: &Request, occasion: &Occasion<Arrival>, is_in: &[bool]) -> bool {
        let deed = match request.deed {
            model::Deed::Ask => Deed::Ask,
            model::Deed::AskOrWait => Deed::AskOrWait,
            model::Deed::Compare => Deed::Compare,
            model::Deed::Take => Deed::Take,
            model::Deed::GiveBack => Deed::GiveBack,
            model::Deed::LeaveLine => Deed::LeaveLine,
        };
        let caller = self.caller.get_mut();
        let has_worked = Answer::is_yes(caller.ask_pool(deed, Some(request), occasion, is_in));
        if deed == Deed::Take && !has_worked {
            caller.driver.refuse(StepErrorKind::PlaceLost);
        }
        has_worked
    }

    /// Returns no effects, because the compiled Rust raises and emits its events directly.
    fn run(&mut self, call: &Call, occasion: &Occasion<Arrival>, is_in: &[bool]) -> Vec<Effect<Arrival>> {
        match occasion.transition.filter(|_| call.is_in_continuation()) {
            Some(transition) => self.caller.get_mut().go_on(transition, &self.outputs, occasion, is_in),
            None => self.caller.get_mut().call(call, occasion, is_in),
        };
        Vec::new()
    }

    fn delay(&mut self, call: &Call, occasion: &Occasion<Arrival>, is_in: &[bool]) -> Duration {
        match self.caller.get_mut().call(call, occasion, is_in) {
            Some(Answer::Delay(delay)) => delay,
            _ => Duration::ZERO,
        }
    }

    fn numbers(&mut self, call: &Call, occasion: &Occasion<Arrival>, is_in: &[bool]) -> Vec<f64> {
        if let Some(number) = literal(call) {
            return vec![number];
        }
        match self.caller.get_mut().call(call, occasion, is_in) {
            Some(Answer::Numbers(numbers)) => numbers,
            _ => vec![0.0],
        }
    }

    fn is_switched_on(&self, store: StoreId, name: &Name) -> bool {
        let Caller { edition, driver, .. } = &mut *self.caller.borrow_mut();
        Answer::is_yes(
            edition.switch(store, name).and_then(|switch| driver.order(None, Order::Switch(switch))),
        )
    }

    fn draw_delay(&mut self, start: Duration, end: Duration, inclusive: bool) -> Duration {
        let delay = self.caller.get_mut().fields.stream(Stream::Timers).delay(start, end, inclusive);
        // A staggered period that is endless stays so.
        if Nanos::from(end) == Nanos::NEVER && start == Duration::from_nanos(1) { end } else { delay }
    }

    fn draw_arm(&mut self, stream: Stream, weights: &[f64]) -> Option<usize> {
        self.caller.get_mut().fields.stream(stream).choose(weights)
    }

    fn note(&mut self, note: Note<Arrival>) {
        let Caller { edition, driver, .. } = self.caller.get_mut();
        match note {
            Note::Entered(state) => driver.entered(edition.state(state.0)),
            Note::Exited(state) => driver.exited(edition.state(state.0)),
            Note::Ended(task, own) => driver.tell(Detail::Ended { node: task.0, ending: ending(own) }),
            Note::Taken(route) => {
                self.outcome.taken.get_or_insert(edition.route_number(route));
                self.outcome.has_taken_event |= !route.transition.cases().is_empty();
                self.outputs.clear();
                for target in &route.arm().targets {
                    if let Some(Call { input: Input::Bindings(index), .. }) = target.arguments {
                        self.outputs.push(index);
                    }
                }
            }
            Note::Emitted(_) => {}
        }
    }

    fn detail(&mut self, detail: model::Detail<Arrival>) {
        use model::Detail as Model;
        let Caller { edition, driver, .. } = self.caller.get_mut();
        let mut order =
            |arrival, order: Option<Order<'_>>| _ = order.and_then(|order| driver.order(arrival, order));
        let detail = match detail {
            Model::Signalled(signal) => {
                return edition.signal_code(signal).into_iter().for_each(|code| driver.signal(code));
            }
            Model::Deferred(defer, &Arrival(arrival, _)) => {
                let hold =
                    Change::Hold { node: defer.source.0 as u16, keeps_latest: defer.keeps_latest, arrival };
                return order(Some(arrival), Some(Order::Stash(hold)));
            }
            Model::Released(state) => {
                return order(None, Some(Order::Stash(Change::Release(state.0 as u16))));
            }
            Model::Finished => return order(None, Some(Order::Stash(Change::Clear))),
            Model::Making(store) => {
                return order(None, edition.stores[store.0].map(|built| Order::Open(built.0)));
            }
            Model::Made(store) => {
                self.made.push(store);
                return order(None, edition.stores[store.0].map(|built| Order::Close(built.0)));
            }
            Model::Begun(route) => Detail::Taken { transition: route.transition.id.0, arm: route.index },
            Model::Resumed(transition) => Detail::Resumed(transition.0),
            Model::Attending(event) => Detail::Attending(event.0),
            Model::Refused(transition, guard) => Detail::Refused { transition: transition.0, guard },
            Model::Held(route, clause) => {
                Detail::Held { transition: route.transition.id.0, arm: route.index, clause: clause.0 }
            }
            Model::Barred(clause) => Detail::Barred(clause.0),
            Model::Choosing(select) => Detail::Choosing(select.0),
            Model::LeftOut(child) => Detail::LeftOut(child.0),
            Model::Scored(child, score) => Detail::Scored { node: child.0, score },
            Model::Chosen { winner, margin } => Detail::Chosen { winner, margin },
            Model::During(state) => Detail::During(state.0),
        };
        driver.tell(detail);
    }

    fn lack(&self, store: StoreId) -> Lack {
        let caller = &mut *self.caller.borrow_mut();
        let Some(built) = caller.edition.stores[store.0] else { return Lack::Nothing };
        if !caller.has_store(built.0) {
            return Lack::All;
        }
        let may_be_late = caller.fields.hot.has_placeholders && !self.made.contains(&store);
        if may_be_late && LateFields::of(caller.edition.chart).any_in(store) {
            Lack::LateFields
        } else {
            Lack::Nothing
        }
    }
}
