//! Keys, sleep, the clock and saves.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::crowd::{Key, Outcome};
use walkon::save::{Lenient, MisfitKind};
use walkon::{Crowd, prelude::*};

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Clock {
        context strikes: u32;
        events Event { Wind, Dust }
        let period: Duration = 1h;
        state Running { every self.period => { *strikes += 1; emit!(Dust); } on Wind => Running; }
    }

    #[derive(Deserialize)]
    chart Sundial { state Standing {} }
}

const MINUTE: Duration = Duration::from_secs(60);

/// Ticks, and returns whose turn it was and how often they struck.
fn tick(crowd: &mut Crowd<Clock>, dt: Duration) -> (Vec<usize>, u32) {
    let (mut turns, mut strikes) = (Vec::new(), 0);
    crowd.tick(dt, &mut Outcome::new(), |key, turn| {
        turns.push(key.index());
        turn.play(&mut strikes)
    });
    (turns, strikes)
}

fn every(period: Duration) -> Clock {
    Clock::with(ClockData { period })
}

#[test]
fn a_key_never_names_a_later_member() {
    let mut crowd = Crowd::new();
    let [first, second] = [MINUTE, 2 * MINUTE].map(|period| crowd.insert(every(period)));
    assert_eq!(crowd.remove(first), Some(every(MINUTE)));
    let third = crowd.insert(every(3 * MINUTE));
    assert_eq!((third.index(), crowd.len(), crowd.rows()), (0, 2, 2));
    assert_eq!((crowd.get(first), crowd.next_deadline(first)), (None, None));
    assert_eq!(crowd.remove(first), None);
    assert!(!crowd.dispatch(first, &mut 0, &Event::Wind, &mut Outcome::new()));
    assert_eq!(crowd.iter().map(|(key, _)| key).collect::<Vec<_>>(), [third, second]);
    assert_eq!(Key::from_bits(third.to_bits()), third);
    assert_eq!(crowd.get(Key::from_bits(u64::MAX)), None);
}

#[test]
fn only_members_with_something_to_do_get_a_turn() {
    let mut crowd: Crowd<_> = [5, 2, 60].into_iter().map(|minutes| every(minutes * MINUTE)).collect();
    let turns: Vec<_> = (0..5).map(|_| tick(&mut crowd, MINUTE).0).collect();
    assert_eq!(turns, [vec![0, 1, 2], vec![1], vec![], vec![1], vec![0]]);
    assert_eq!(crowd.next_deadline(Key::from_bits(2)), Some(55 * MINUTE));

    let mut turns = 0;
    for event in [Event::Dust, Event::Wind] {
        crowd.broadcast(&event, &mut Outcome::new(), |_, turn| {
            turns += 1;
            turn.play(&mut 0)
        });
    }
    assert_eq!((turns, crowd.next_deadline(Key::from_bits(2))), (3, Some(60 * MINUTE)));
}

#[test]
fn time_stays_exact_over_years() {
    let day = 24 * 60 * MINUTE;
    let mut crowd: Crowd<_> = [every(100 * day + Duration::from_nanos(1))].into_iter().collect();
    assert_eq!((0..1000).map(|_| tick(&mut crowd, day).1).sum::<u32>(), 9);
    assert_eq!(crowd.next_deadline(Key::from_bits(0)), Some(Duration::from_nanos(10)));
    assert_eq!(tick(&mut crowd, 400 * day).1, 4);
}

#[test]
fn a_tick_allocates_nothing_once_the_outcome_has_grown() {
    let mut crowd: Crowd<_> = (0..3000).map(|_| every(MINUTE)).collect();
    let mut outcome = Outcome::new();
    crowd.tick(MINUTE, &mut outcome, |_, turn| turn.play(&mut 0));
    outcome.emitted.clear();
    let counted =
        allocation_counter::measure(|| crowd.tick(MINUTE, &mut outcome, |_, turn| turn.play(&mut 0)));
    assert_eq!((counted.count_total, outcome.emitted.len()), (0, 3000));
}

#[test]
fn a_parallel_tick_refuses_too_short_an_array() {
    let mut crowd: Crowd<_> = (0..3).map(|_| every(MINUTE)).collect();
    let error =
        crowd.par_tick(MINUTE, &mut [0; 2], &mut Outcome::new(), |_, row, turn| turn.play(row)).unwrap_err();
    assert_eq!(error.to_string(), "the crowd has 3 rows, but the array for its contexts has only 2");
    assert_eq!(tick(&mut crowd, MINUTE).1, 3);
}

const FIXTURE: &str = include_str!("../../fixtures/format-1/crowd.json");

#[test]
fn a_save_of_format_1_opens_with_its_keys_and_time() {
    let mut crowd: Crowd<Clock> = serde_json::from_str(FIXTURE).unwrap();
    assert_eq!(crowd.next_deadline(Key::from_bits(1)), Some(58 * MINUTE));
    assert_eq!(crowd.insert(Clock::new()).to_bits(), 1 << 32);
}

#[test]
fn a_lenient_load_repairs_each_member() {
    assert!(serde_json::from_str::<Crowd<Sundial>>(FIXTURE).is_err());
    let loaded: Lenient<Crowd<Sundial>> = serde_json::from_str(FIXTURE).unwrap();
    assert_eq!(
        loaded.repairs().iter().map(|repair| repair.kind()).collect::<Vec<_>>(),
        [MisfitKind::StateGone]
    );
    assert_eq!(loaded.into_inner().len(), 1);
}
