//! Makes the same random calls on a generated machine and on the interpreter.

use std::mem::take;
use std::time::Duration;

use walkon::trace::{Note, Watch};
use walkon::{Ending, Step, StepError, StepErrorKind};
use walkon_model::Chart;
use walkon_model::codec::Embedded;
use walkon_model::interpreter::{Interpreter, Overrun};

use crate::audit::{Audit, Made};
use crate::coverage::Coverage;
use crate::dice::Dice;
use crate::world::{Did, Event, TestWorld};

const CALLS_PER_CHART: usize = 1500;
const CALLS_PER_LIFE: usize = 50;

/// What the runs of one chart have exercised, or the first difference.
pub type Outcome = Result<Coverage, String>;

#[derive(Debug)]
pub enum Call {
    Start,
    Dispatch(Vec<Event>),
    Tick(Duration),
    Stop,
    SetSwitches([bool; 2]),
}

impl Call {
    fn random(dice: &mut Dice) -> Self {
        let event = |dice: &mut Dice| {
            let hit = Event::Hit(dice.below(4) as u32);
            dice.pick(&[Event::A, Event::B, Event::C, Event::D, hit])
        };
        match dice.below(40) {
            0 => Self::Start,
            1 => Self::Stop,
            2..=4 => Self::SetSwitches([dice.one_in(2), dice.one_in(2)]),
            5..=19 => Self::Tick(Duration::from_millis(dice.pick(&[0, 1, 2, 2, 3, 4, 6, 25]))),
            20..=25 => Self::Dispatch((0..dice.below(5)).map(|_| event(dice)).collect()),
            _ => Self::Dispatch(vec![event(dice)]),
        }
    }
}

/// All that can be seen of a call.
#[derive(Debug, PartialEq)]
pub struct Observation {
    pub trace: Vec<Did>,
    pub error: Option<StepErrorKind>,
    pub context: u32,
    pub active: Vec<String>,
    pub is_finished: bool,
    pub ending: Option<Ending>,
    pub time_left: Option<Duration>,
    pub next_deadline: Option<Duration>,
}

type SetSwitches<M> = fn(&mut <M as walkon::Machine>::Data, [bool; 2]);

/// Makes a call on the generated machine, in the given active states, and audits it.
type Generated<'a> = &'a mut dyn FnMut(&Call, &[String]) -> (Observation, Result<(), String>);

pub fn compare<M: Step<u32, Event = Event> + Clone>(
    new: fn() -> M,
    set_switches: SetSwitches<M>,
    audit: Audit<M>,
) -> Outcome {
    let chart = &Embedded::decode(M::OUTLINE).expect("a chart has an outline").chart;
    let (mut coverage, mut life, mut calls) = (Coverage::default(), 0, 0);
    while calls < CALLS_PER_CHART {
        let (mut machine, mut context) = (new().seeded(life), 0);
        let generated = &mut |call: &Call, active_before: &[String]| {
            calls += 1;
            let (before, context_before) = (machine.clone(), context);
            let found = run_generated(&mut machine, &mut context, set_switches, call);
            let made = Made { chart, call, context_before, active_before, found: &found };
            let verdict = audit(before, &mut machine, &made, &mut coverage);
            (found, verdict)
        };
        let interpreted = compare_life(chart, life, generated)?;
        coverage.seen.extend(interpreted.seen);
        life += 1;
    }
    Ok(coverage)
}

fn compare_life(chart: &Chart, life: u64, generated: Generated) -> Outcome {
    let (mut interpreter, mut world) = (Interpreter::new(chart), TestWorld::new(chart, life));
    let (dice, mut before) = (&mut Dice(life), Vec::new());
    for number in 0..CALLS_PER_LIFE {
        let call = Call::random(dice);
        let (found, verdict) = generated(&call, &before);
        let expected = interpret(chart, &mut interpreter, &mut world, &call);
        if found != expected {
            return Err(format!(
                "life {life}, call {number}: {call:?} in {before:?}\n  generated:   {found:?}\n  interpreted: {expected:?}"
            ));
        }
        verdict.map_err(|complaint| {
            format!("life {life}, call {number}: {call:?} in {before:?}\n  {found:?}\n  {complaint}")
        })?;
        world.coverage.note("failed chart", found.ending == Some(Ending::Failure));
        world.coverage.note_error(found.error);
        world.coverage.note("stop", matches!(call, Call::Stop) && !found.trace.is_empty());
        world.coverage.note("finished chart", found.is_finished);
        // A finished chart gets a call or two, to show that it ignores them.
        if found.is_finished && dice.one_in(2) {
            break;
        }
        before = found.active;
    }
    Ok(world.coverage)
}

pub fn run_generated<M: Step<u32, Event = Event>>(
    machine: &mut M,
    context: &mut u32,
    set_switches: SetSwitches<M>,
    call: &Call,
) -> Observation {
    let (mut trace, no_host) = (Vec::new(), &mut ());
    let host = &mut Watch::new(no_host, |note: Note<Event>| match note {
        Note::Entered(state) => trace.push(Did::Enter(state.name().to_owned())),
        Note::Exited(state) => trace.push(Did::Exit(state.name().to_owned())),
        Note::Emitted { event, .. } => trace.push(Did::Emit(*event)),
        _ => {}
    });
    let outcome = match call {
        Call::Start => machine.start_with(context, host),
        Call::Dispatch(events) if events.len() == 1 => machine.dispatch_with(context, &events[0], host),
        Call::Dispatch(events) => machine.dispatch_all_with(context, events, host),
        Call::Tick(dt) => machine.tick_with(context, *dt, host),
        Call::Stop => machine.stop_with(context, host),
        Call::SetSwitches(switches) => {
            set_switches(machine.data_mut(), *switches);
            Ok(())
        }
    };
    let mut active = Vec::new();
    machine.for_each_active(|state| active.push(state.name().to_owned()));
    Observation {
        trace,
        error: outcome.as_ref().err().map(StepError::kind),
        context: *context,
        active,
        is_finished: machine.is_finished(),
        ending: machine.ending(),
        time_left: machine.time_left().to_duration(),
        next_deadline: machine.next_deadline(),
    }
}

fn interpret(
    chart: &Chart,
    interpreter: &mut Interpreter<Event>,
    world: &mut TestWorld,
    call: &Call,
) -> Observation {
    let mut outcome = Ok(());
    match call {
        Call::Start => outcome = interpreter.start(world),
        Call::Dispatch(events) => outcome = interpreter.dispatch(world, events),
        Call::Tick(dt) => outcome = interpreter.tick(world, *dt),
        Call::Stop => interpreter.stop(world),
        Call::SetSwitches(switches) => world.switches = *switches,
    }
    Observation {
        trace: take(&mut world.trace),
        error: outcome.err().map(|overrun| match overrun {
            Overrun::Steps => StepErrorKind::EndlessLoop,
            Overrun::Queue => StepErrorKind::QueueFull,
            Overrun::Deferred => StepErrorKind::DeferredFull,
            Overrun::Sent => StepErrorKind::SentFull,
        }),
        context: world.context,
        active: interpreter.active().iter().map(|&state| chart[state].label.to_string()).collect(),
        is_finished: interpreter.is_finished(),
        ending: interpreter.ending().map(|ending| match ending {
            walkon_model::Ending::Success => Ending::Success,
            walkon_model::Ending::Failure => Ending::Failure,
        }),
        time_left: interpreter.time_left(),
        next_deadline: interpreter.next_deadline(),
    }
}
