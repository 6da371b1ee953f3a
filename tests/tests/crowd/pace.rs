//! Members that are slowed, paused, or polled less often.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::crowd::{Key, Outcome};
use walkon::trace::Recorder;
use walkon::{Crowd, Pace, Pool, prelude::*};

pub type Log = Vec<String>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Poke,
    Echo,
    Bye,
}

struct Inn {
    stools: Pool<()>,
}

statechart! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    chart Guard {
        context log: Log;
        events Event;
        state Walking {
            advance(dt) { log.push(format!("advance {dt:?}")); }
            during(dt) { log.push(format!("during {dt:?}")); }
            on Poke => { log.push("poked".into()); }
            after 2500ms => Resting { log.push("tired".into()); }
            exit { emit!(Bye); }
        }
        state Resting { after 1h => Walking; }
    }

    #[derive(Clone, Debug, Serialize)]
    chart Bell {
        context log: Log;
        events Event;
        let period: Duration = 1s;
        state Hung {
            every self.period => { log.push("ring".into()); }
            on Poke => { log.push("poked".into()); send!(Echo); }
            on Echo => { log.push("echo".into()); }
        }
    }

    #[derive(Deserialize)]
    chart SwingingBell {
        context log: Log;
        let period: Duration = 1s;
        state Hung {
            every self.period => { log.push("ring".into()); }
            advance(dt) { log.push(format!("advance {dt:?}")); }
            during(dt) { log.push(format!("during {dt:?}")); }
        }
    }

    chart Lookout {
        context log: Log;
        state Watching { when log.len() == 1 => Alarmed { log.push("seen".into()); } }
        state Alarmed {}
    }

    chart Guest {
        context inn: Inn;
        events Event;
        let me: u32;
        state Standing { always => Sitting; }
        state Sitting { claim stool: () in inn.stools by self.me; }
    }

    chart Relay {
        semantics statemate synchronous;
        context log: Log;
        events Event;
        state Open { on Poke => Shut { log.push("shut".into()); } }
        state Shut { after 300ms => Open { log.push("open".into()); } }
    }
}

variants! {
    npc Gate { context Log; events Event; components { relay: Relay; } }
}

const SECOND: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);
const NOTHING: [&str; 0] = [];

/// A crowd of one, whose polls come at the end of each period.
struct Solo<T: Machine> {
    crowd: Crowd<T>,
    key: Key,
    turns: usize,
}

impl<T: Step<Log>> Solo<T> {
    fn new(member: T, pace: Pace) -> Self {
        let mut crowd = Crowd::new();
        let key = crowd.insert(member);
        assert!(crowd.set_pace(key, pace));
        Self { crowd, key, turns: 0 }
    }

    fn ticks(&mut self, count: u32, dt: Duration) -> Log {
        let (mut log, mut outcome) = (Log::new(), Outcome::new());
        for _ in 0..count {
            self.crowd.tick(dt, &mut outcome, |_, turn| {
                self.turns += 1;
                turn.play(&mut log)
            });
        }
        assert_eq!(outcome.errors, []);
        log
    }

    fn frames(&mut self, count: u32) -> Log {
        self.ticks(count, FRAME)
    }

    fn hear(&mut self, event: &T::Event) -> Log {
        let mut log = Log::new();
        assert!(self.crowd.dispatch(self.key, &mut log, event, &mut Outcome::new()));
        log
    }

    fn set(&mut self, pace: Pace) -> &mut Self {
        assert!(self.crowd.set_pace(self.key, pace));
        self
    }
}

#[test]
fn a_period_gathers_time_and_timers_and_events_are_on_time() {
    let mut guard = Solo::new(Guard::new(), Pace::every(SECOND));
    assert_eq!(guard.frames(9), ["advance 100ms"]);
    assert_eq!(guard.frames(4), ["advance 900ms", "during 1s"]);
    assert_eq!(guard.hear(&Event::Poke), ["advance 300ms", "poked"]);
    assert_eq!(guard.frames(11), ["advance 700ms", "during 1s"]);
    assert_eq!(guard.frames(1), ["advance 500ms", "tired"]);
    assert_eq!((guard.frames(100), guard.turns), (Log::new(), 4));
}

#[test]
fn a_when_waits_for_the_poll() {
    let mut lookout = Solo::new(Lookout::new(), Pace::every(SECOND));
    lookout.frames(1);
    let mut log = vec![String::from("thief")];
    let lengths = [(); 9].map(|()| {
        lookout.crowd.tick(FRAME, &mut Outcome::new(), |_, turn| turn.play(&mut log));
        log.len()
    });
    assert_eq!(lengths, [1, 1, 1, 1, 1, 1, 1, 1, 2]);
}

#[test]
fn a_scale_carries_its_remainder_through_other_scales_and_pauses() {
    let nanosecond = Duration::from_nanos(1);
    let mut bell = Solo::new(Bell::with(BellData { period: nanosecond }), Pace::FULL.scaled(1, 3));
    assert_eq!(bell.ticks(3000, nanosecond).len(), 1000);
    assert_eq!(bell.ticks(1, nanosecond), NOTHING);
    assert_eq!(bell.set(Pace::PAUSED).frames(3), NOTHING);
    assert_eq!(bell.set(Pace::FULL.scaled(1, 2)).ticks(1, nanosecond), NOTHING);
    assert_eq!(bell.set(Pace::FULL.scaled(1, 6)).ticks(1, nanosecond), ["ring"]);
}

#[test]
fn a_paused_member_starts_and_hears_events_and_no_time_passes() {
    let mut bell = Solo::new(Bell::new(), Pace::PAUSED);
    assert_eq!(bell.frames(50), NOTHING);
    assert!(bell.crowd.get(bell.key).unwrap().is_started());
    assert_eq!(bell.hear(&Event::Poke), ["poked"]);
    assert_eq!((bell.frames(50), bell.crowd.next_deadline(bell.key)), (Log::new(), None));
    assert_eq!(bell.set(Pace::FULL).frames(9), ["echo"]);
    assert_eq!(bell.frames(1), ["ring"]);
}

#[test]
fn a_paused_member_does_not_hold_up_a_line() {
    let (mut crowd, outcome) = (Crowd::new(), &mut Outcome::new());
    let inn = &mut Inn { stools: [((), 1)].into_iter().collect() };
    let [sitter, paused, _] = [0, 1, 2].map(|me| crowd.insert(Guest::with(GuestData { me })));
    let tick = |crowd: &mut Crowd<Guest>, inn: &mut Inn| -> [Vec<u64>; 2] {
        crowd.tick(FRAME, &mut Outcome::new(), |_, turn| turn.play(inn));
        [inn.stools.holders(&()).collect(), inn.stools.waiting().collect()]
    };
    assert_eq!(tick(&mut crowd, inn), [vec![0], vec![1, 2]]);
    crowd.set_pace(paused, Pace::PAUSED);
    assert_eq!(tick(&mut crowd, inn), [[0], [2]]);

    // After each event its `always` is tried again.
    crowd.dispatch(paused, inn, &Event::Poke, outcome);
    assert!(inn.stools.waiting().eq([2]));
    crowd.get_mut(paused).unwrap().dispatch(inn, &Event::Poke).unwrap();
    assert_eq!(tick(&mut crowd, inn), [[0], [2]]);

    crowd.set_pace(paused, Pace::FULL);
    assert_eq!(tick(&mut crowd, inn), [vec![0], vec![2, 1]]);
    crowd.stop_and_remove(sitter, inn, outcome);
    assert_eq!(tick(&mut crowd, inn), [[2], [1]]);
}

#[test]
fn a_change_of_pace_loses_no_gathered_time() {
    let mut guard = Solo::new(Guard::new(), Pace::every(SECOND));
    assert_eq!(guard.frames(14).len(), 3);
    assert_eq!(guard.set(Pace::PAUSED).frames(30), NOTHING);
    assert_eq!(guard.set(Pace::FULL).frames(1), ["advance 500ms", "during 500ms"]);
    assert_eq!(guard.frames(1), ["advance 100ms", "during 100ms"]);
}

#[test]
fn a_period_that_changes_on_every_tick_still_comes_round() {
    let mut guard = Solo::new(Guard::new(), Pace::FULL);
    guard.frames(1);
    let log = (0..14).flat_map(|frame| guard.set(Pace::every(SECOND * (1 + frame % 2))).frames(1));
    assert_eq!(log.collect::<Log>(), ["advance 1.3s", "during 1.3s"]);
}

#[test]
fn phases_are_spread_evenly_and_are_the_same_on_all_threads() {
    let mut crowd: Crowd<_> = (0..9000).map(|_| Guard::new()).collect();
    for index in 0..5000 {
        crowd.set_pace(Key::from_bits(index), Pace::every(SECOND));
    }
    let (mut parallel, mut logs) = (crowd.clone(), vec![Log::new(); 9000]);
    let mut parallel_logs = logs.clone();
    for frame in 0..4 {
        let mut paced_turns = 0;
        crowd.tick(FRAME, &mut Outcome::new(), |key, turn| {
            paced_turns += usize::from(key.index() < 5000);
            turn.play(&mut logs[key.index()])
        });
        assert!(frame == 0 || (495..=505).contains(&paced_turns), "{paced_turns}");
        parallel
            .par_tick(FRAME, &mut parallel_logs, &mut Outcome::new(), |_, log, turn| turn.play(log))
            .unwrap();
    }
    assert!(logs == parallel_logs);
}

#[test]
fn a_slowed_member_sleeps_and_stays_exact_over_years() {
    let day = 86_400 * SECOND;
    let mut bell = Solo::new(Bell::with(BellData { period: 100 * day }), Pace::every(SECOND).scaled(1, 3));
    assert_eq!((bell.ticks(899, day).len(), bell.turns), (2, 3));
    assert_eq!(bell.crowd.next_deadline(bell.key), Some(day));
    assert_eq!(bell.ticks(1, day), ["ring"]);
}

#[test]
fn a_synchronous_chart_steps_as_soon_as_it_has_sensed_something() {
    let mut gate = Solo::new(Gate::spawn(0, 0).unwrap(), Pace::every(60 * SECOND));
    gate.frames(5);
    assert_eq!(gate.hear(&Event::Poke), NOTHING);
    assert_eq!(gate.frames(1), ["shut"]);
    assert_eq!(gate.frames(2), NOTHING);
    assert_eq!(gate.frames(1), ["open"]);
    assert_eq!((gate.frames(50), gate.turns), (Log::new(), 3));
}

#[test]
fn a_trace_is_in_the_time_of_the_crowd() {
    for (pace, rings) in [
        (Pace::FULL.scaled(1, 4), vec![4000]),
        (Pace::every(SECOND).scaled(5, 4), vec![800, 1600, 2400, 3200, 4000, 4800, 5600]),
    ] {
        let (mut bell, mut recorder) = (Solo::new(Bell::new(), pace), Recorder::new(100));
        for tick in 0..2 {
            recorder.set_time(3 * SECOND * tick);
            bell.crowd.tick(3 * SECOND, &mut Outcome::new(), |_, turn| {
                turn.play_with(&mut Log::new(), &mut recorder)
            });
        }
        let mut times: Vec<_> = recorder.trace().entries.iter().map(|entry| entry.time.as_millis()).collect();
        times.dedup();
        assert_eq!(times, [vec![0], rings].concat());
    }
}

#[test]
fn a_stop_pays_and_exits_and_the_next_member_has_no_pace() {
    let mut guard = Solo::new(Guard::new(), Pace::every(SECOND));
    guard.frames(4);
    let (Solo { crowd, key, .. }, mut log, mut outcome) = (&mut guard, Log::new(), Outcome::new());
    assert!(!crowd.stop_and_remove(*key, &mut log, &mut outcome).unwrap().is_started());
    assert!(crowd.stop_and_remove(*key, &mut log, &mut outcome).is_none());
    assert_eq!((log, outcome.emitted), (vec!["advance 300ms".into()], vec![(*key, Event::Bye)]));

    let heir = crowd.insert(Guard::new());
    assert!(!crowd.set_pace(*key, Pace::PAUSED));
    assert_eq!((crowd.pace(*key), crowd.pace(heir)), (None, Some(Pace::FULL)));
    assert_eq!(guard.frames(1), ["advance 100ms", "during 100ms"]);
}

#[test]
fn a_crowd_whose_paces_are_gone_saves_as_if_it_never_had_any() {
    let [mut plain, mut paced] = [Pace::FULL, Pace::every(SECOND)].map(|pace| Solo::new(Guard::new(), pace));
    plain.frames(5);
    paced.frames(4);
    paced.set(Pace::FULL).frames(1);
    let save = serde_json::to_string(&paced.crowd).unwrap();
    assert!(save.starts_with(r#"{"format":1,"rows":[[0,0,{"#) && save.ends_with("}]]}"), "{save}");
    assert_eq!(save, serde_json::to_string(&plain.crowd).unwrap());
}

#[test]
fn blocks_that_a_patch_adds_do_not_get_the_time_that_was_slept() {
    let mut bell = Solo::new(Bell::with(BellData { period: 61 * SECOND }), Pace::every(SECOND));
    bell.frames(600);
    let crowd: Crowd<SwingingBell> =
        serde_json::from_value(serde_json::to_value(&bell.crowd).unwrap()).unwrap();
    let log = Solo { crowd, key: bell.key, turns: 0 }.ticks(1, SECOND);
    assert_eq!(log, ["advance 1s", "ring", "during 1s"]);
}

#[test]
fn scales_multiply_and_extremes_are_harmless() {
    assert_eq!(Pace::FULL.scaled(2, 3).scaled(3, 2), Pace::every(Duration::ZERO));
    assert_eq!(Pace::PAUSED.scaled(5, 1), Pace::every(SECOND).scaled(0, 7));
    assert_eq!(Pace::FULL.scaled(3, 0).scale(), (3, 1));
    let (slowest, fastest) = (Pace::FULL.scaled(1, u32::MAX), Pace::every(Duration::MAX).scaled(u32::MAX, 1));
    assert_eq!((slowest.scaled(1, u32::MAX).is_paused(), fastest.scaled(9, 1).scale().1), (false, 1));

    let mut lookout = Solo::new(Lookout::new(), slowest);
    for pace in [Pace::FULL.scaled(u32::MAX, u32::MAX - 1), fastest, slowest] {
        lookout.set(pace).ticks(2, Duration::MAX);
    }
    assert_eq!(lookout.turns, 6);
}
