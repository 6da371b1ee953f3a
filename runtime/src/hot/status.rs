//! The status of a machine that runs a reloaded chart.

use core::time::Duration;

use walkon_model::{Call, Question, Script, StoreId};

use super::calls::tests;
use super::world::literal;
use super::{Answer, Input, Order, View};
use crate::random::Stream;
use crate::status::Status;
use crate::status::support::Snapshot;

impl View<'_> {
    /// `obey` is generated code. `lag` is the time that the machine has slept through.
    #[must_use]
    pub fn status(
        self,
        mut snapshot: Snapshot<'_>,
        lag: Duration,
        obey: &dyn Fn(Order<'_>) -> Option<Answer>,
    ) -> Status {
        let (edition, stopwatches) = (self.edition, snapshot.stopwatches);
        snapshot.places = edition.places;
        for (store, _) in &mut snapshot.data {
            *store =
                edition.stores.iter().position(|&built| built == Some(StoreId(*store))).unwrap_or(usize::MAX);
        }
        let ask = |call: &Call, stream: &mut Stream| {
            let is_in = tests(call, |state| self.is_active(state));
            if let Some(Script::Guard(test)) = &call.script {
                return Answer::holds(test.holds(&is_in));
            }
            let elapsed = call
                .needs
                .stopwatch
                .map_or(Duration::ZERO, |state| self.elapsed(state, stopwatches).saturating_add(lag));
            let literal = Answer::numbers(literal(call).map(|number| [number]));
            literal.or_else(|| {
                obey(Order::Run(Input { elapsed, ..Input::new(edition.piece(call)?, call, stream, &is_in) }))
            })
        };
        let questions = edition.chart.questions();
        snapshot.status(&|number, stream| {
            let answer = match *questions.get(number)? {
                Question::Guard(transition, index) => ask(&transition.guards[index], stream),
                Question::Amount(call) => ask(call, stream),
                Question::Switch(store, name) => obey(Order::Switch(edition.switch(store, name)?)),
            };
            match answer? {
                Answer::Holds(holds) => Some(holds.into()),
                Answer::Numbers(numbers) => numbers.first().copied(),
                Answer::Delay(_) => None,
            }
        })
    }
}
