//! Plays, saves and loads the generated types, and reports what it saw without them.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use walkon::crowd::Outcome;
use walkon::save::{Lenient, MisfitKind};
use walkon::{Crowd, Tuning, prelude::*};

/// The number in the context.
pub const NUMBER: u32 = 70;

#[derive(Clone)]
pub enum Event {
    Go(usize),
}

/// The context. States and data appear in it by their ids.
#[derive(Debug, Default, PartialEq)]
pub struct Log {
    pub number: u32,
    pub entered: Vec<usize>,
    pub done: Vec<usize>,
    /// Filled in as states are left.
    pub data: BTreeMap<usize, u32>,
}

impl Log {
    fn new() -> Self {
        Self { number: NUMBER, ..Self::default() }
    }
}

pub enum Move {
    Go(usize),
    Wait(Duration),
}

/// What to spawn, and how to store it.
pub struct Case {
    pub index: u64,
    pub is_binary: bool,
    /// The game's tuning file, for the version that the case is given to.
    pub tuning: String,
}

pub struct Saved {
    pub alone: Vec<u8>,
    pub in_crowd: Vec<u8>,
    pub json: Value,
    pub data: BTreeMap<usize, u32>,
}

/// A loaded machine, before and after its next step.
#[derive(Debug, PartialEq)]
pub struct Loaded {
    pub misfits: Vec<MisfitKind>,
    pub deadline: Option<Duration>,
    pub deadline_once_started: Option<Duration>,
    pub json_once_started: Value,
    /// What it did when it was started, and its data after that.
    pub log: Log,
}

/// One generated type.
pub struct Build {
    /// The save of a new one, started.
    pub spawn: fn(&Case) -> Value,
    pub play: fn(&Case, &[Move]) -> Saved,
    /// The machine that was saved alone, and the one from the crowd.
    pub load: fn(&Case, &Saved) -> [Loaded; 2],
}

pub trait Subject:
    Step<Log, Event = Event> + Serialize + DeserializeOwned + Clone + PartialEq + Debug
{
}

impl<T: Step<Log, Event = Event> + Serialize + DeserializeOwned + Clone + PartialEq + Debug> Subject for T {}

impl Build {
    pub fn of_chart<T: Subject + Default>() -> Self
    where
        Lenient<T>: DeserializeOwned,
        Lenient<Crowd<T>>: DeserializeOwned,
    {
        Self {
            spawn: |case| started(T::default().seeded(case.index)),
            play: |case, moves| play(T::default().seeded(case.index), case, moves),
            load: load::<T>,
        }
    }

    pub fn of_npc<T: Subject + Npc + 'static>() -> Self
    where
        Lenient<T>: DeserializeOwned,
        Lenient<Crowd<T>>: DeserializeOwned,
    {
        Self {
            spawn: |case| started(tuning::<T>(case).spawn(1, case.index).unwrap()),
            play: |case, moves| play(tuning::<T>(case).spawn(1, case.index).unwrap(), case, moves),
            load: |case, saved| tuning::<T>(case).while_loading(|| load::<T>(case, saved)),
        }
    }
}

fn tuning<N: Npc>(case: &Case) -> Tuning<N> {
    Tuning::from_toml(&case.tuning).unwrap()
}

fn write(case: &Case, value: &impl Serialize) -> Vec<u8> {
    if case.is_binary { postcard::to_allocvec(value).unwrap() } else { serde_json::to_vec(value).unwrap() }
}

fn read<T: DeserializeOwned>(case: &Case, save: &[u8]) -> T {
    if case.is_binary { postcard::from_bytes(save).unwrap() } else { serde_json::from_slice(save).unwrap() }
}

fn json(value: &impl Serialize) -> Value {
    serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap()
}

fn started(mut machine: impl Subject) -> Value {
    machine.start(&mut Log::new()).unwrap();
    json(&machine)
}

fn play<T: Subject>(machine: T, case: &Case, moves: &[Move]) -> Saved {
    let (mut crowd, mut outcome, mut log) = (Crowd::new(), Outcome::new(), Log::new());
    let key = crowd.insert(machine);
    for step in moves {
        match *step {
            Move::Go(state) => assert!(crowd.dispatch(key, &mut log, &Event::Go(state), &mut outcome)),
            Move::Wait(time) => crowd.tick(time, &mut outcome, |_, turn| turn.play(&mut log)),
        }
    }
    assert_eq!(outcome.errors, []);
    let in_crowd = write(case, &crowd);
    let (mut machine, mut log) = (crowd.remove(key).unwrap(), Log::new());
    let (alone, json) = (write(case, &machine), json(&machine));
    machine.stop(&mut log).unwrap();
    Saved { alone, in_crowd, json, data: log.data }
}

fn load<T: Subject>(case: &Case, saved: &Saved) -> [Loaded; 2]
where
    Lenient<T>: DeserializeOwned,
    Lenient<Crowd<T>>: DeserializeOwned,
{
    let (alone, crowd): (Lenient<T>, Lenient<Crowd<T>>) =
        (read(case, &saved.alone), read(case, &saved.in_crowd));
    let misfits = [alone.repairs(), crowd.repairs()].map(|all| all.iter().map(|each| each.kind()).collect());
    let member = crowd.into_inner().iter().next().unwrap().1.clone();
    let [first, second] = misfits;
    [(alone.into_inner(), first), (member, second)].map(|(mut machine, misfits)| {
        let again = read::<Lenient<T>>(case, &write(case, &machine)).into_exact();
        assert_eq!(again.as_ref(), Ok(&machine), "saved again before its next step");
        let (deadline, mut log) = (machine.next_deadline(), Log::new());
        machine.start(&mut log).unwrap();
        let (deadline_once_started, json_once_started) = (machine.next_deadline(), json(&machine));
        machine.stop(&mut log).unwrap();
        Loaded { misfits, deadline, deadline_once_started, json_once_started, log }
    })
}
