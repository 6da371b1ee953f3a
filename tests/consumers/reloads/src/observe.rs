//! The calls that are made on a machine, and all that can be seen of each.

use std::time::Duration;

use serde_json::{Value, json};
use walkon::trace::{Note, Recorder, Watch};
use walkon::{Host, StepError};

use crate::dice::Dice;
use crate::world::{Event, Subject, World};

#[derive(Debug)]
pub enum Call {
    Start,
    Dispatch(Vec<Event>),
    Offer(Event),
    Tick(Duration),
    Stop,
    Rerun,
    /// Sets the switches, and ticks.
    Switch([bool; 2]),
}

impl Call {
    pub fn random(dice: &mut Dice) -> Self {
        let event = |dice: &mut Dice| {
            let hit = Event::Hit(dice.below(4) as u32);
            dice.pick(&[Event::A, Event::B, Event::C, Event::D, hit])
        };
        match dice.below(40) {
            0 => Self::Start,
            1 => Self::Rerun,
            2 => Self::Stop,
            3..=5 => Self::Switch([dice.one_in(2), dice.one_in(2)]),
            6..=19 => Self::Tick(Duration::from_millis(dice.pick(&[0, 1, 2, 2, 3, 4, 6, 25]))),
            20..=24 => Self::Dispatch((0..dice.below(5)).map(|_| event(dice)).collect()),
            25..=27 => Self::Offer(event(dice)),
            _ => Self::Dispatch(vec![event(dice)]),
        }
    }

    /// Returns whether an offered event was taken.
    pub fn make(
        &self,
        machine: &mut impl Subject,
        world: &mut World,
        host: &mut impl Host<Event>,
    ) -> Result<bool, StepError> {
        let outcome = match self {
            Self::Start => machine.start_with(world, host),
            Self::Dispatch(events) if events.len() == 1 => machine.dispatch_with(world, &events[0], host),
            Self::Dispatch(events) => machine.dispatch_all_with(world, events, host),
            Self::Offer(event) => return machine.offer_with(world, event, host),
            Self::Tick(dt) => machine.tick_with(world, *dt, host),
            Self::Rerun => machine.rerun_with(world, host),
            Self::Stop => machine.stop_with(world, host),
            Self::Switch(on) => {
                machine.switch(*on);
                machine.tick_with(world, Duration::ZERO, host)
            }
        };
        outcome.map(|()| false)
    }
}

/// What has been seen, by name.
pub type Observation = Vec<(&'static str, Value)>;

pub fn observe(machine: &mut impl Subject, world: &mut World, call: &Call) -> Observation {
    let (mut trace, mut emitted, mut recorder) = (Vec::new(), Vec::<Event>::new(), Recorder::new(10_000));
    let mut recording = recorder.in_front_of(&mut emitted);
    let host = &mut Watch::new(&mut recording, |note: Note<Event>| match note {
        Note::Entered(state) => trace.push(format!("enter {}", state.name())),
        Note::Exited(state) => trace.push(format!("exit {}", state.name())),
        Note::Emitted { event, .. } => trace.push(format!("{event:?}")),
        _ => {}
    });
    let outcome = call.make(machine, world, host);
    let mut seen = vec![
        ("trace", json!(trace)),
        ("emitted", json!(emitted)),
        ("error", error(outcome.as_ref().err())),
        ("is taken", json!(outcome.ok())),
    ];
    seen.extend(standing(machine, world));
    seen.push(("status", json!(machine.status(world).to_string())));
    seen.push(("recording", recorder.trace().to_string().lines().map(without_places).collect()));
    seen
}

pub fn error(error: Option<&StepError>) -> Value {
    json!(error.map(|error| without_places(&error.to_string())))
}

/// Each version has its own lines in the generated file. And after a step with several transitions, the state that
/// an error names depends on how the step was compiled.
fn without_places(text: &str) -> String {
    let mut text = text.rsplit_once("  (").map_or(text, |(rest, _)| rest).to_owned();
    for (opening, closing) in [(" in state `", '`'), (" (line ", ')')] {
        while let Some((before, rest)) = text.split_once(opening) {
            text = [before, rest.split_once(closing).expect("it is closed").1].concat();
        }
    }
    text
}

/// What can be seen between calls.
pub fn standing(machine: &impl Subject, world: &World) -> Observation {
    let mut active = Vec::new();
    machine.for_each_active(|state| active.push(state.name().to_owned()));
    vec![
        ("context", json!(world.n)),
        ("active", json!(active)),
        ("is started", json!(machine.is_started())),
        ("ending", json!(machine.ending().map(|ending| format!("{ending:?}")))),
        ("save", json!(machine)),
        ("holders", json!(world.pool.holders(&()).count())),
        ("line", json!(world.pool.waiting().count())),
        ("next deadline", json!(format!("{:?}", machine.next_deadline()))),
        ("is advancing", json!(machine.is_advancing())),
        ("is polling", json!(machine.is_polling())),
    ]
}

pub fn part<'a>(observation: &'a Observation, name: &str) -> &'a Value {
    &observation.iter().find(|part| part.0 == name).expect("it is observed").1
}

/// The first part of `found` that is not as `expected`, with both.
pub fn difference(found: &Observation, expected: &Observation) -> Option<(&'static str, String)> {
    // Generated code rules out more `when`s without a step. To poll in vain changes no result.
    let mut parts = found.iter().filter(|(name, found)| *name != "is polling" || *found == false);
    let (name, found) = parts.find(|(name, found)| found != part(expected, name))?;
    Some((name, format!("reloaded: {found}\ncompiled: {}", part(expected, name))))
}
