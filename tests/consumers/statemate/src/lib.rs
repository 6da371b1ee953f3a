//! Random charts under STATEMATE's semantics, in both time models, compared with an interpreter.
#![cfg(test)]

mod interpreter;
mod model;

use core::time::Duration;
use std::mem::take;

use interpreter::{Did, Interpreter};
use model::{CHARTS, Chart, Dice, EVENTS, Trigger};
use walkon::{StepErrorKind, prelude::*};

#[derive(Clone, Copy)]
enum Event {
    E0,
    E1,
    E2,
    E3,
}

const ALL: [Event; EVENTS] = [Event::E0, Event::E1, Event::E2, Event::E3];

include!(concat!(env!("OUT_DIR"), "/charts.rs"));

/// Steps until nothing is enabled, and says whether that was within the limit.
fn stabilise(model: &mut Interpreter, limit: usize) -> bool {
    let is_stable = (0..=limit).any(|_| !model.step());
    model.pending.clear();
    is_stable
}

/// Gives `machine` and the interpreter the same batches of events.
fn compare<M: Step<Vec<Did>, Event = Event>>(seed: u64, mut machine: M) {
    let (chart, mut dice, mut log) = (Chart::random(seed), Dice(seed + CHARTS), Vec::new());
    let mut model = Interpreter::start(&chart);
    let mut outcome = machine.start(&mut log);
    for round in 0..300 {
        let is_stable = chart.is_synchronous || stabilise(&mut model, M::STEP_LIMIT);
        assert_eq!(take(&mut log), take(&mut model.log), "round {round}");
        assert_eq!(
            outcome.err().map(|error| error.kind()),
            (!is_stable).then_some(StepErrorKind::EndlessLoop)
        );

        let batch: Vec<_> = (0..dice.below(4)).map(|_| dice.below(EVENTS)).collect();
        model.pending.extend(batch.iter().copied().map(Trigger::Event));
        outcome = machine.dispatch_all(&mut log, &Vec::from_iter(batch.iter().map(|&event| ALL[event])));
        if chart.is_synchronous {
            model.step();
            outcome = outcome.and(machine.tick(&mut log, Duration::ZERO));
        }
    }
}
