//! What is expected: a machine is taken from one compiled version to the next by a lenient load.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use walkon::save::{Lenient, Misfit};

use crate::dice::Dice;
use crate::observe::{Call, Observation, observe, part};
use crate::world::{Subject, World};

/// The versions in turn: forwards, back to the build's own, and across.
pub const ROUTE: [usize; 6] = [0, 1, 2, 0, 2, 1];

/// What one machine is asked under one version, and what the compiled version does.
#[derive(Default)]
pub struct Leg {
    /// The saves from before it. Null if there was no machine yet, or if it has no calls.
    pub save: Value,
    pub pool: Value,
    /// The latest of each random stream that it has had.
    streams: Map<String, Value>,
    pub calls: Vec<Call>,
    pub repairs: Vec<Misfit>,
    pub expected: Vec<Observation>,
}

pub struct Version {
    pub outline: &'static str,
    /// The outline with new Rust in it, and the line of that.
    pub unfit: (&'static str, usize),
    /// Loads the leg's save, or makes the machine of this life, and fills in the rest.
    play: fn(u64, &mut World, &mut Leg),
}

impl Version {
    pub fn of<M: Subject>(outline: &'static str, unfit: (&'static str, usize)) -> Self
    where
        Lenient<M>: DeserializeOwned,
    {
        let play = |life, world: &mut World, leg: &mut Leg| {
            let mut machine = M::made(life);
            let save = &with_streams(&leg.save, &mut json!(machine), &leg.streams);
            if !save.is_null() {
                let loaded: Lenient<M> =
                    serde_json::from_str(&save.to_string()).unwrap_or_else(|error| panic!("{error}: {save}"));
                (leg.repairs, machine) = (loaded.repairs().into(), loaded.into_inner());
            }
            // What docs/claims.md asks of a game after a patch. A reload must come to the same by itself.
            world.pool.release_everyone();
            machine.reclaim(world);
            leg.expected = leg.calls.iter().map(|call| observe(&mut machine, world, call)).collect();
            leg.expected.iter_mut().for_each(keep_in_line);
        };
        Self { outline, unfit, play }
    }
}

/// The part of a machine's save that is the random chart's.
fn chart_in(save: &mut Value) -> &mut Value {
    if save.get("components").is_none() {
        return save;
    }
    let kinds = save["components"]["brain"].as_object_mut();
    kinds.and_then(|kinds| kinds.values_mut().next()).expect("every NPC has a brain")
}

/// Unlike a save, a reloaded machine keeps its seed, and the streams that its chart does not draw from.
fn with_streams(save: &Value, seeded: &mut Value, kept: &Map<String, Value>) -> Value {
    let mut save = save.clone();
    if let Some(mut streams) = chart_in(seeded)["streams"].as_object().filter(|_| !save.is_null()).cloned() {
        streams.iter_mut().for_each(|(name, stream)| *stream = kept.get(name).unwrap_or(stream).clone());
        chart_in(&mut save)["streams"] = streams.into();
    }
    save
}

/// `release_everyone` has emptied the line, where a reloaded machine keeps the places in its marks until it ends.
fn keep_in_line(observation: &mut Observation) {
    let count = part(observation, "save").to_string().matches("\"in line for ").count();
    let count = if part(observation, "ending").is_null() { count } else { 0 };
    observation.iter_mut().filter(|part| part.0 == "line").for_each(|part| part.1 = json!(count));
}

/// One for each stage of the route. The last ends with a stop.
pub fn legs(life: u64, versions: &[Version]) -> Vec<Leg> {
    let (dice, world, mut save, mut legs) = (&mut Dice(life), &mut World::of(life), Value::Null, Vec::new());
    let mut streams = Map::new();
    for (stage, version) in ROUTE.into_iter().enumerate() {
        // Some machines sleep through a version, or are made under a later one.
        let count = if dice.one_in(5) { 0 } else { 1 + dice.below(12) };
        let mut leg = Leg { calls: (0..count).map(|_| Call::random(dice)).collect(), ..Leg::default() };
        leg.calls.extend((stage == ROUTE.len() - 1).then_some(Call::Stop));
        if !leg.calls.is_empty() {
            (leg.save, leg.pool, leg.streams) = (save, json!(world.pool), streams.clone());
            (versions[version].play)(life, world, &mut leg);
            save = part(&leg.expected[leg.calls.len() - 1], "save").clone();
            streams.extend(
                chart_in(&mut save).get("streams").and_then(Value::as_object).cloned().unwrap_or_default(),
            );
        }
        legs.push(leg);
    }
    legs
}
