//! The plain loop, the crowd and the parallel crowd, through the same random script.

use core::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use walkon::crowd::{Key, Outcome};
use walkon::{Crowd, prelude::*};

use crate::cast::{Diary, Event, Yard};

#[derive(Clone, Debug)]
enum Order {
    Tick(Duration),
    Broadcast(Event),
    Dispatch(usize, Event),
    Remove(usize),
    Insert(u64),
    SaveAndLoad,
}

fn orders() -> impl Strategy<Value = Vec<Order>> {
    let event = || prop::sample::select(vec![Event::Poke, Event::Spin, Event::Rang, Event::Ignored]);
    let order = prop_oneof![
        8 => (0..40_000_000_u64).prop_map(|nanos| Order::Tick(Duration::from_nanos(nanos))),
        3 => (0..2500_u64).prop_map(|millis| Order::Tick(Duration::from_millis(millis))),
        1 => event().prop_map(Order::Broadcast),
        2 => (0..40_usize, event()).prop_map(|(row, event)| Order::Dispatch(row, event)),
        1 => (0..40_usize).prop_map(Order::Remove),
        1 => any::<u64>().prop_map(Order::Insert),
        1 => Just(Order::SaveAndLoad),
    ];
    prop::collection::vec(order, 20..60)
}

/// Everything that a run leaves behind.
#[derive(Debug, Default, PartialEq)]
struct Record {
    emitted: Vec<(usize, Event)>,
    errors: Vec<(usize, walkon::StepError)>,
    diaries: Vec<Diary>,
    members: Vec<(usize, Yard)>,
}

fn by_plain_loop(seed: u64, count: u32, orders: &[Order]) -> Record {
    let mut rows: Vec<_> = Yard::population(seed).take(count as usize).map(Result::ok).collect();
    let mut record = Record { diaries: vec![0; rows.len() + orders.len()], ..Record::default() };
    for order in orders {
        match *order {
            Order::Remove(row) => drop(rows.get_mut(row).and_then(Option::take)),
            Order::Insert(seed) => match rows.iter_mut().find(|row| row.is_none()) {
                Some(row) => *row = Yard::spawn(seed, 0).ok(),
                None => rows.push(Yard::spawn(seed, 0).ok()),
            },
            _ => {}
        }
        for (row, npc) in rows.iter_mut().enumerate().filter_map(|(row, npc)| Some((row, npc.as_mut()?))) {
            let (diary, host) = (&mut record.diaries[row], &mut |event| record.emitted.push((row, event)));
            let result = match order {
                Order::Tick(dt) => npc.tick_with(diary, *dt, host),
                Order::Broadcast(event) => npc.dispatch_with(diary, event, host),
                Order::Dispatch(target, event) if *target == row => npc.dispatch_with(diary, event, host),
                _ => Ok(()),
            };
            record.errors.extend(result.err().map(|error| (row, error)));
        }
    }
    record.members = rows.into_iter().enumerate().filter_map(|(row, npc)| Some((row, npc?))).collect();
    record
}

fn by_crowd(mut crowd: Crowd<Yard>, orders: &[Order], is_parallel: bool) -> Record {
    let (mut diaries, mut outcome) = (vec![0; crowd.rows() + orders.len()], Outcome::new());
    let keys = |crowd: &Crowd<Yard>| crowd.iter().map(|(key, _)| key).collect::<Vec<Key>>();
    let at = |crowd: &Crowd<Yard>, row| keys(crowd).into_iter().find(|key| key.index() == row);
    for order in orders {
        match order {
            Order::Tick(dt) if is_parallel => {
                crowd.par_tick(*dt, &mut diaries, &mut outcome, |_, diary, turn| turn.play(diary)).unwrap()
            }
            Order::Tick(dt) => {
                crowd.tick(*dt, &mut outcome, |key, turn| turn.play(&mut diaries[key.index()]))
            }
            Order::Broadcast(event) => {
                crowd.broadcast(event, &mut outcome, |key, turn| turn.play(&mut diaries[key.index()]))
            }
            Order::Dispatch(row, event) => {
                assert!(at(&crowd, *row).is_none_or(|key| crowd.dispatch(
                    key,
                    &mut diaries[*row],
                    event,
                    &mut outcome
                )));
            }
            Order::Remove(row) => assert!(at(&crowd, *row).is_none_or(|key| crowd.remove(key).is_some())),
            Order::Insert(seed) => drop(crowd.insert(Yard::spawn(*seed, 0).unwrap())),
            Order::SaveAndLoad => {
                crowd = postcard::from_bytes(&postcard::to_allocvec(&crowd.clone()).unwrap()).unwrap()
            }
        }
    }
    Record {
        emitted: outcome.emitted.into_iter().map(|(key, event)| (key.index(), event)).collect(),
        errors: outcome.errors.into_iter().map(|(key, error)| (key.index(), error)).collect(),
        diaries,
        members: keys(&crowd).into_iter().map(|key| (key.index(), crowd.remove(key).unwrap())).collect(),
    }
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_crowd_does_what_a_plain_loop_does(seed: u64, count in 0..150_u32, orders in orders()) {
        let crowd = Crowd::spawn(seed, count).unwrap();
        prop_assert_eq!(by_crowd(crowd, &orders, false), by_plain_loop(seed, count, &orders));
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn so_does_a_parallel_one_on_any_number_of_threads(seed: u64, count in 4200..4400_u32, orders in orders()) {
        let expected = by_plain_loop(seed, count, &orders);
        prop_assert!(!expected.emitted.is_empty());
        prop_assert!(by_crowd(Crowd::spawn(seed, count).unwrap(), &orders, false) == expected, "on one thread");
        for threads in [1, 2, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let record = pool.install(|| by_crowd(Crowd::par_spawn(seed, count).unwrap(), &orders, true));
            prop_assert!(record == expected, "on {} threads", threads);
        }
    }
}

#[test]
fn an_error_is_reported_and_stops_no_other_member() {
    let orders = [Order::Broadcast(Event::Spin), Order::Tick(Duration::from_secs(4))];
    let record = by_crowd(Crowd::spawn(1, 200).unwrap(), &orders, false);
    assert!(!record.errors.is_empty());
    assert!(record.diaries[..200].iter().all(|&diary| diary != 0));
    assert_eq!(record, by_plain_loop(1, 200, &orders));
}
