//! `chance!`, `random!`, `one_of` and random delays.

use core::time::Duration;

use walkon::prelude::*;

use crate::log::{Log, ms};

statechart! {
    chart Dice {
        context log: Log;
        events Event { Roll, Flip }
        let weights: [f32; 3] = [1.0, 2.0, 5.0];
        let low: Duration = 1s;
        let high: Duration = 2s;
        every self.low..self.high => {}
        during { log.say(u8::from(chance!(0.5))); }
        on Flip => { log.say(u8::from(chance!(0.5))); }
        on Roll => { log.say("none"); }
        state Table {
            on Roll => one_of { self.weights[0] => A, self.weights[1] => B, self.weights[2] => C };
            state Rest {}
            state A { entry { log.say("a"); } }
            state B { entry { log.say("b"); } }
            state C { entry { log.say("c"); } }
        }
    }
}

fn results(chart: &mut Dice, event: Event, count: usize) -> String {
    (0..count).map(|_| Log::default().send(chart, event)).collect()
}

fn delays(chart: &mut Dice, count: usize) -> Vec<u128> {
    let log = &mut Log::default();
    log.start(chart);
    let next = |_| {
        let wait = chart.next_deadline().unwrap();
        chart.tick(log, wait).unwrap();
        wait.as_nanos()
    };
    (0..count).map(next).collect()
}

/// These values are a promise to every saved seed: a change here is a breaking one.
#[test]
fn a_seed_gives_the_same_values_in_every_release() {
    let dice = || Dice::new().seeded(42);
    let mut polled = dice();
    let polls: String = (0..16).map(|_| Log::default().tick(&mut polled, 1)).collect();
    assert_eq!(results(&mut dice(), Event::Flip, 16), "0111011001010101");
    assert_eq!(results(&mut dice(), Event::Roll, 16), "cabbccbccbcbcaca");
    assert_eq!(delays(&mut dice(), 3), [1_201_821_352, 1_871_833_464, 1_565_335_778]);
    assert_eq!(polls, "0010011010110011");
}

#[test]
fn an_unseeded_chart_has_seed_zero() {
    let flips = |mut chart| results(&mut chart, Event::Flip, 64);
    assert_eq!(flips(Dice::new()), flips(Dice::new().seeded(0)));
    assert_ne!(flips(Dice::new()), flips(Dice::new().seeded(1)));
}

#[test]
fn events_take_no_draws_from_timers() {
    let mut busy = Dice::new();
    results(&mut busy, Event::Roll, 9);
    assert_eq!(delays(&mut busy, 5), delays(&mut Dice::new(), 5));
}

#[test]
fn arms_are_chosen_in_proportion() {
    let rolls = results(&mut Dice::new(), Event::Roll, 8000);
    for (arm, expected) in [('a', 1000), ('b', 2000), ('c', 5000)] {
        let count = rolls.matches(arm).count();
        assert!(count.abs_diff(expected) < 150, "{arm} came {count} times");
    }
}

#[test]
fn an_arm_needs_a_weight_above_zero_and_a_transition_needs_such_an_arm() {
    let mut chart = Dice::new();
    chart.data_mut().weights = [-1.0, 0.1, f32::NAN];
    assert_eq!(results(&mut chart, Event::Roll, 5), "bbbbb");
    chart.data_mut().weights = [0.0; 3];
    assert_eq!(results(&mut chart, Event::Roll, 1), "none");
}

#[test]
fn delays_fill_their_range_and_an_empty_range_gives_its_start() {
    let tenths = delays(&mut Dice::new(), 200).into_iter().map(|wait| wait / 100_000_000);
    assert_eq!(std::collections::BTreeSet::from_iter(tenths), (10..20).collect());

    let mut chart = Dice::with(DiceData { high: ms(5), ..Default::default() });
    assert_eq!(delays(&mut chart, 2), [1_000_000_000; 2]);
}

statechart! {
    chart Roller {
        context rolls: Vec<(u8, f32, Duration)>;
        let sides: u8 = 6;
        let reach: f32 = 1.0;
        every 1s => { rolls.push((random!(1..=self.sides), random!(-1.0..self.reach), random!(1s..2s))); }
    }
}

fn rolls(data: RollerData, seed: u64) -> Vec<(u8, f32, Duration)> {
    let mut rolls = Vec::new();
    Roller::with(data).seeded(seed).tick(&mut rolls, Duration::from_secs(6000)).unwrap();
    rolls
}

#[test]
fn random_covers_its_range_evenly() {
    let rolls = rolls(RollerData::default(), 7);
    for side in 1..=6 {
        assert!((900..1100).contains(&rolls.iter().filter(|roll| roll.0 == side).count()));
    }
    assert!((2850..3150).contains(&rolls.iter().filter(|roll| roll.1 < 0.0).count()));
    assert!(rolls.iter().all(|roll| (-1.0..1.0).contains(&roll.1) && roll.2.as_secs() == 1));
}

#[test]
fn random_follows_the_seed() {
    assert_eq!(rolls(RollerData::default(), 7)[0], (5, 0.019992782, Duration::from_nanos(1_339_129_455)));
    assert_ne!(rolls(RollerData::default(), 7), rolls(RollerData::default(), 8));
}

#[test]
fn random_gives_the_start_of_a_bad_range_and_shifts_no_other_draw() {
    for reach in [-1.0, -2.0, f32::NAN, f32::INFINITY] {
        let expected: Vec<_> = rolls(RollerData::default(), 7).iter().map(|roll| (1, -1.0, roll.2)).collect();
        assert_eq!(rolls(RollerData { sides: 0, reach }, 7), expected);
    }
}

#[test]
fn a_draw_can_hold_another() {
    statechart! {
        chart Nested {
            context drawn: (u32, bool);
            entry { *drawn = (random!(random!(7..8)..8), chance!(random!(1.0..=1.0))); }
            after random!(3s..=3s)..=random!(3s..=3s) => {}
        }
    }

    let (mut chart, mut drawn) = (Nested::new(), (0, false));
    chart.start(&mut drawn).unwrap();
    assert_eq!((drawn, chart.next_deadline()), ((7, true), Some(ms(3000))));
}
