//! Saving, loading and rolling back at every tick change nothing in a village's day.

#[path = "../../tests/size.rs"]
mod size;

use std::collections::VecDeque;

use walkon_examples::village::{Almanac, Body, Day, Event, Outdoors, Villager};

const SEED: u64 = 1;
const TICKS: usize = 1000;
const FRAMES_BACK: usize = 8;

/// What one tick emitted, and the body after it.
type Frame = (Vec<Event>, Body);

fn step(day: &mut Day, outdoors: Outdoors) -> Frame {
    let mut emitted = Vec::new();
    day.step(outdoors, &mut emitted).unwrap();
    (emitted, day.body.clone())
}

/// Compares each villager's undisturbed day with one in which `disturb` precedes every tick. It
/// is given the minutes that have passed.
fn assert_same_trace(mut disturb: impl FnMut(&mut Day, &[Outdoors])) {
    let almanac = Almanac::new(SEED).unwrap();
    let minutes = &almanac.minutes()[..TICKS];
    let (villagers, mut frights) = (size::sized(5, 1000), 0);
    for index in 0..villagers {
        let mut calm = Day::spawn(SEED, index).unwrap();
        let mut disturbed = calm.clone();
        for (tick, &outdoors) in minutes.iter().enumerate() {
            disturb(&mut disturbed, &minutes[..tick]);
            assert_eq!(step(&mut disturbed, outdoors), step(&mut calm, outdoors), "{index} at tick {tick}");
        }
        assert_eq!(disturbed, calm);
        frights += calm.body.tally.frights;
    }
    assert!(u64::from(frights) > villagers / 10, "the day is too quiet to prove much");
}

#[test]
fn saving_in_json_at_every_tick_changes_nothing() {
    assert_same_trace(|day, _| {
        let save = serde_json::to_string(&day.villager).unwrap();
        day.villager = serde_json::from_str::<Villager>(&save).unwrap();
    });
}

#[test]
fn saving_in_postcard_at_every_tick_changes_nothing() {
    let mut buffer = [0; 4096];
    assert_same_trace(|day, _| {
        let save = postcard::to_slice(&day.villager, &mut buffer).unwrap();
        day.villager = postcard::from_bytes::<Villager>(save).unwrap();
    });
}

#[test]
fn rolling_back_at_every_tick_changes_nothing() {
    let mut snapshots = VecDeque::new();
    assert_same_trace(|day, past| {
        if past.is_empty() {
            snapshots.clear();
        }
        snapshots.push_back(day.clone());
        if snapshots.len() > FRAMES_BACK {
            // A misprediction, which the rollback has to undo.
            step(day, Outdoors { is_raining: true, wolf: Some(day.body.position), is_howling: true });
            *day = snapshots.pop_front().unwrap();
            for &outdoors in &past[past.len() - FRAMES_BACK..] {
                day.step(outdoors, &mut ()).unwrap();
            }
        }
    });
}
