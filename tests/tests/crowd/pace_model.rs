//! Paced members against a plain model of one, which never sleeps and is never saved.

use core::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::{Deserialize, Serialize};
use walkon::crowd::{Key, Outcome};
use walkon::trace::Recorder;
use walkon::{Crowd, Pace, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Go,
    Halt,
    Ping,
    Pong,
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Did {
    Advance(u128),
    During(u128),
    TimeOut,
    Pong,
    Exit,
}

statechart! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    chart Walker {
        context log: Vec<Did>;
        events Event;
        let is_pinged: bool = false;
        on Ping if !self.is_pinged => { self.is_pinged = true; send!(Pong); }
        on Pong => { self.is_pinged = false; log.push(Did::Pong); }
        state Resting {
            after 2300ms => Walking { log.push(Did::TimeOut); }
            on Go => Walking;
        }
        state Walking {
            advance(dt) { log.push(Did::Advance(dt.as_nanos())); }
            during(dt) { log.push(Did::During(dt.as_nanos())); }
            after 1700ms => Watching { log.push(Did::TimeOut); }
            on Halt => Resting;
            exit { log.push(Did::Exit); }
        }
        state Watching {
            during(dt) { log.push(Did::During(dt.as_nanos())); }
            after 900ms => Resting { log.push(Did::TimeOut); }
        }
    }
}

const RESTING: usize = 0;
const WALKING: usize = 1;
const TIMERS: [u128; 3] = [2_300_000_000, 1_700_000_000, 900_000_000];
/// Parts in a nanosecond: a multiple of every denominator below.
const PARTS: u128 = 42;

#[derive(Default)]
struct Model {
    pace: Pace,
    state: usize,
    age: u128,
    is_pinged: bool,
    parts: u128,
    /// The time left in the period, and that period.
    cycle: Option<(u128, u128)>,
    gathered: u128,
    unpaid: u128,
    log: Vec<Did>,
}

impl Model {
    fn set_pace(&mut self, row: usize, pace: Pace) {
        self.pace = pace;
        let period = pace.period().as_nanos();
        if pace == Pace::FULL {
            (self.parts, self.cycle) = (0, None);
        } else if period > 0 {
            let phase = ((1 << 32) - row as u128 * 0x9e37_79b9 % (1 << 32), 1 << 32);
            let (left, whole) = self.cycle.unwrap_or(phase);
            self.cycle = Some(((left * period).div_ceil(whole), period));
        }
    }

    fn pay(&mut self) {
        self.log.extend((self.unpaid > 0).then_some(Did::Advance(self.unpaid)));
        self.unpaid = 0;
    }

    fn enter(&mut self, state: usize) {
        self.log.extend((self.state == WALKING).then_some(Did::Exit));
        (self.state, self.age) = (state, 0);
    }

    fn hear(&mut self, event: Event) {
        self.pay();
        match (event, self.state) {
            (Event::Go, RESTING) => self.enter(WALKING),
            (Event::Halt, WALKING) => self.enter(RESTING),
            (Event::Ping, _) => self.is_pinged = true,
            _ => {}
        }
    }

    fn tick(&mut self, dt: u128) {
        let mut is_due = self.pace.period().is_zero();
        if let Some((left, period)) = &mut self.cycle {
            while *left <= dt {
                (*left, is_due) = (*left + *period, true);
            }
            *left -= dt;
        }
        if self.pace.is_paused() {
            return;
        }
        let (numerator, denominator) = self.pace.scale();
        self.parts += dt * u128::from(numerator) * PARTS / u128::from(denominator);
        let own = self.parts / PARTS;
        self.parts %= PARTS;

        let mut has_turn = is_due;
        if self.is_pinged {
            self.log.push(Did::Pong);
            (self.is_pinged, has_turn) = (false, true);
        }
        let mut left = own;
        loop {
            let stretch = left.min(TIMERS[self.state] - self.age);
            (self.age, left) = (self.age + stretch, left - stretch);
            self.unpaid += if self.state == WALKING { stretch } else { 0 };
            if self.age < TIMERS[self.state] {
                break;
            }
            self.pay();
            self.enter((self.state + 1) % 3);
            self.log.push(Did::TimeOut);
            has_turn = true;
        }
        if has_turn {
            self.pay();
        }
        if self.state != RESTING {
            self.gathered += own;
            self.log.extend(is_due.then_some(Did::During(self.gathered)));
        }
        if is_due {
            self.gathered = 0;
        }
    }

    /// Without a period, time is kept only for as long as something polls.
    fn settle(&mut self) {
        if self.pace.period().is_zero() && !self.pace.is_paused() && self.state == RESTING && !self.is_pinged
        {
            self.gathered = 0;
        }
    }
}

const ROWS: usize = 3;

#[derive(Clone, Debug)]
enum Order {
    Tick(u64),
    ParallelTick(u64),
    RecordedTick(u64),
    SetPace(usize, Pace),
    Dispatch(usize, Event),
    Broadcast(Event),
    Touch(usize),
    Replace(usize),
    SaveAndLoad,
}

fn orders() -> impl Strategy<Value = Vec<Order>> {
    use prop::sample::select;
    let dt = || prop_oneof![4 => 0..200_000_000_u64, 4 => Just(100_000_000), 1 => 0..6_000_000_000_u64, 1 => 0..3_u64];
    let event = || select(vec![Event::Go, Event::Halt, Event::Ping, Event::Noise]);
    let scale = select(vec![(1, 1), (1, 1), (1, 1), (0, 1), (1, 2), (1, 3), (5, 7), (3, 1)]);
    let pace = (select(vec![0, 0, 30, 500, 1000, 4000]), scale)
        .prop_map(|(millis, (above, below))| Pace::every(Duration::from_millis(millis)).scaled(above, below));
    let order = prop_oneof![
        12 => dt().prop_map(Order::Tick),
        2 => dt().prop_map(Order::ParallelTick),
        3 => dt().prop_map(Order::RecordedTick),
        5 => (0..ROWS, pace).prop_map(|(row, pace)| Order::SetPace(row, pace)),
        3 => (0..ROWS, event()).prop_map(|(row, event)| Order::Dispatch(row, event)),
        1 => event().prop_map(Order::Broadcast),
        1 => (0..ROWS).prop_map(Order::Touch),
        1 => (0..ROWS).prop_map(Order::Replace),
        2 => Just(Order::SaveAndLoad),
    ];
    prop::collection::vec(order, 50..150)
}

fn follow(orders: &[Order]) {
    let mut crowd: Crowd<_> = (0..ROWS).map(|_| Walker::new()).collect();
    let mut models: [Model; ROWS] = Default::default();
    let (mut logs, outcome) = (vec![Vec::new(); ROWS], &mut Outcome::new());
    for (step, order) in orders.iter().enumerate() {
        let keys: Vec<Key> = crowd.iter().map(|(key, _)| key).collect();
        match *order {
            Order::Tick(dt) => {
                crowd.tick(Duration::from_nanos(dt), outcome, |key, turn| turn.play(&mut logs[key.index()]));
            }
            Order::ParallelTick(dt) => {
                crowd
                    .par_tick(Duration::from_nanos(dt), &mut logs, outcome, |_, log, turn| turn.play(log))
                    .unwrap();
            }
            Order::RecordedTick(dt) => crowd.tick(Duration::from_nanos(dt), outcome, |key, turn| {
                turn.play_with(&mut logs[key.index()], &mut Recorder::new(8))
            }),
            Order::SetPace(row, pace) => {
                assert!(crowd.set_pace(keys[row], pace));
                models[row].set_pace(row, pace);
            }
            Order::Dispatch(row, event) => {
                assert!(crowd.dispatch(keys[row], &mut logs[row], &event, outcome));
                models[row].hear(event);
            }
            Order::Broadcast(event) => {
                crowd.broadcast(&event, outcome, |key, turn| turn.play(&mut logs[key.index()]));
                models.iter_mut().filter(|_| event != Event::Noise).for_each(|model| model.hear(event));
            }
            Order::Touch(row) => {
                let (member, model) = (crowd.get_mut(keys[row]).unwrap(), &models[row]);
                if member.is_started() && !model.is_pinged {
                    assert_eq!(member.next_deadline().unwrap().as_nanos(), TIMERS[model.state] - model.age);
                }
            }
            Order::Replace(row) => {
                assert!(!crowd.stop_and_remove(keys[row], &mut logs[row], outcome).unwrap().is_started());
                crowd.insert(Walker::new());
                models[row].pay();
                models[row].enter(RESTING);
                models[row] = Model { log: core::mem::take(&mut models[row].log), ..Model::default() };
            }
            Order::SaveAndLoad => {
                crowd = postcard::from_bytes(&postcard::to_allocvec(&crowd).unwrap()).unwrap()
            }
        }
        for ((model, log), (key, _)) in models.iter_mut().zip(&mut logs).zip(crowd.iter()) {
            if let Order::Tick(dt) | Order::ParallelTick(dt) | Order::RecordedTick(dt) = *order {
                model.tick(dt.into());
            }
            model.settle();
            assert_eq!((&*log, crowd.pace(key)), (&model.log, Some(model.pace)), "{key:?} at step {step}");
            log.clear();
            model.log.clear();
        }
    }
    assert_eq!(outcome.errors, []);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() })]

    #[test]
    fn paced_members_do_what_the_model_does(orders in orders()) {
        follow(&orders);
    }
}
