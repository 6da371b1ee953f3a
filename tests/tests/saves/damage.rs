//! A damaged or foreign save gives an error or a possible machine, and nothing else.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use walkon::prelude::*;
use walkon::save::Lenient;

use crate::formats::{FORMATS, Format};
use crate::keeper::{Event, Hunter, HunterStateId as Id, Keeper, KeeperBrain, play};
use crate::log::Log;

/// Judges by the public tree of states alone. Before a step, parts may have yet to be entered.
fn assert_possible(hunter: &Hunter) {
    let active: Vec<_> = hunter.active().collect();
    assert!(active.iter().all(|state| state.parent().is_none_or(|parent| active.contains(&parent))));
    for parent in active.iter().copied().map(Some).chain([None]) {
        let children = Id::ALL.iter().filter(|state| state.parent() == parent);
        let most = if parent == Some(Id::Home) { 2 } else { children.clone().count().min(1) };
        let count = children.filter(|child| active.contains(child)).count();
        assert!(count == most || (count < most && !hunter.is_started()), "{active:?}");
    }
    let has_timers = [Id::Sit, Id::Pace, Id::Open, Id::Chase].iter().any(|state| active.contains(state));
    let awaits_step = !hunter.is_started() && hunter.next_deadline() == Some(core::time::Duration::ZERO);
    assert!(has_timers || awaits_step || hunter.next_deadline().is_none(), "{hunter:?}");
    assert!(hunter.state().is_some() || !hunter.is_started());
}

trait Subject:
    Step<Log, Event = Event> + serde::Serialize + DeserializeOwned + PartialEq + std::fmt::Debug
{
    fn make(seed: u64) -> Self;
    fn hunter(&mut self) -> Option<&mut Hunter>;
}

impl Subject for Hunter {
    fn make(seed: u64) -> Self {
        Self::new().seeded(seed)
    }

    fn hunter(&mut self) -> Option<&mut Hunter> {
        Some(self)
    }
}

impl Subject for Keeper {
    fn make(seed: u64) -> Self {
        Self::spawn(1, seed).unwrap()
    }

    fn hunter(&mut self) -> Option<&mut Hunter> {
        match self.brain_mut() {
            KeeperBrain::Hunter(hunter) => Some(hunter),
            KeeperBrain::Idler(_) => None,
        }
    }
}

fn sample<T: Subject>(rng: &mut StdRng) -> T {
    let mut subject = T::make(rng.random());
    play(&mut subject, 0..rng.random_range(0..20));
    if rng.random_bool(0.1) {
        subject.dispatch(&mut Log::default(), &Event::Quit).unwrap();
    }
    subject
}

/// Checks whatever `save` gives, and says whether it gave a machine.
fn survives<T: Subject>(format: Format, save: &[u8]) -> bool
where
    Lenient<T>: DeserializeOwned,
{
    let mut lenient = None;
    let allocations = allocation_counter::measure(|| lenient = format.read::<Lenient<T>>(save).ok());
    assert!(allocations.bytes_max < 4096 + 64 * save.len() as u64);
    let fits = lenient.as_ref().is_some_and(|lenient| lenient.repairs().is_empty());
    assert_eq!(format.read::<T>(save).is_ok(), fits);
    let Some(mut subject) = lenient.map(Lenient::into_inner) else { return false };

    if let Some(hunter) = subject.hunter() {
        assert_possible(hunter);
        assert_eq!(Format::Postcard.convert::<Hunter>(hunter).as_ref(), Ok(&*hunter));
        // An edited delay is a possible one, but a nanosecond's period takes long to play.
        hunter.data_mut().reload = crate::log::ms(700);
    }
    for beat in [9, 0, 5, 9, 0] {
        play(&mut subject, beat..beat + 1);
        assert!(subject.is_started());
        if let Some(hunter) = subject.hunter() {
            assert!(hunter.is_started());
            assert_possible(hunter);
        }
    }
    true
}

fn mutate_bytes(save: &mut Vec<u8>, rng: &mut StdRng) {
    let at = rng.random_range(0..save.len());
    match rng.random_range(0..5) {
        0 => save[at] = rng.random(),
        1 => save[at] ^= 1 << rng.random_range(0..8),
        2 => drop(save.remove(at)),
        3 => save.insert(at, save[rng.random_range(0..save.len())]),
        // In postcard, a length of 2^63 - 1.
        _ => drop(save.splice(at..=at, [0xff; 8].into_iter().chain([0x7f]))),
    }
}

fn mutate_json(value: &mut Value, rng: &mut StdRng) {
    let name = json!(Id::ALL[rng.random_range(0..Id::ALL.len())].name());
    let (goes_deeper, pick) = (rng.random_bool(0.7), rng.random_range(0..840_usize));
    match value {
        Value::Object(map) if !map.is_empty() => {
            let key = map.keys().nth(pick % map.len()).unwrap().clone();
            if goes_deeper {
                mutate_json(&mut map[&key], rng);
            } else if let Some(moved) = map.remove(&key).filter(|_| rng.random_bool(0.2)) {
                map.insert(name.as_str().unwrap().into(), moved);
            }
        }
        Value::Array(list) if !list.is_empty() => {
            let at = pick % list.len();
            match rng.random_range(0..4) {
                0 => drop(list.remove(at)),
                1 => list.insert(at, if list[0].is_string() { name } else { list[at].clone() }),
                _ => mutate_json(&mut list[at], rng),
            }
        }
        Value::String(_) if goes_deeper => *value = name,
        Value::Bool(flag) => *flag = !*flag,
        _ => {
            let odd = [
                json!(null),
                json!(0),
                json!(u64::MAX),
                json!(u64::MAX - 1),
                json!([]),
                json!({}),
                json!(""),
            ];
            *value = odd[pick % odd.len()].clone();
        }
    }
}

fn assert_mutations_are_safe<T: Subject>()
where
    Lenient<T>: DeserializeOwned,
{
    let rng = &mut StdRng::seed_from_u64(1);
    let (mut from_bytes, mut from_json) = (0, 0);
    for round in 0..3000 {
        let (subject, format) = (sample::<T>(rng), FORMATS[round % FORMATS.len()]);
        let (mut save, mut tree) = (format.write(&subject), serde_json::to_value(&subject).unwrap());
        for _ in 0..rng.random_range(1..4) {
            mutate_bytes(&mut save, rng);
            mutate_json(&mut tree, rng);
        }
        from_bytes += usize::from(survives::<T>(format, &save));
        from_json += usize::from(survives::<T>(Format::Json, &Format::Json.write(&tree)));
    }
    assert!(from_bytes > 100 && from_json > 100, "only {from_bytes} and {from_json} machines were checked");
}

#[test]
fn mutated_charts_are_safe() {
    assert_mutations_are_safe::<Hunter>();
}

#[test]
fn mutated_npcs_are_safe() {
    assert_mutations_are_safe::<Keeper>();
}

#[test]
fn every_truncation_is_an_error() {
    let mut keeper = Keeper::make(1);
    play(&mut keeper, 0..8);
    for format in FORMATS {
        let save = format.write(&keeper);
        assert!((0..save.len()).all(|length| !survives::<Keeper>(format, &save[..length])));
    }
}

#[test]
fn foreign_saves_are_errors() {
    let rng = &mut StdRng::seed_from_u64(1);
    for format in FORMATS {
        assert!(!survives::<Hunter>(format, &format.write(&Keeper::make(1))));
        assert!(!survives::<Keeper>(format, &format.write(&Hunter::make(1))));
        for foreign in [json!({}), json!([1, 2]), json!("text"), json!({ "format": 1 })] {
            assert!(!survives::<Hunter>(format, &format.write(&foreign)));
        }
        for length in 0..300 {
            let noise: Vec<u8> = (0..length).map(|_| rng.random()).collect();
            assert!(!survives::<Keeper>(format, &noise));
        }
    }
}

#[test]
fn deep_nesting_in_removed_data_is_an_error_and_no_overflow() {
    let save = format!(r#"{{"format":1,"data":{{"gone":{}"#, "[".repeat(100_000));
    for format in FORMATS {
        assert!(format.read::<Hunter>(save.as_bytes()).is_err());
    }
}
