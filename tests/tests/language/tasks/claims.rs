//! `claim`, and the line of a `Pool`.

use walkon::Pool;
use walkon::prelude::*;

use super::play::Event::{self, *};
use super::play::{Play, Subject, World, charts};
use crate::format::{self, Format};

/// Machines that share one pool, which is saved and loaded around every call.
struct Town<M> {
    plays: Vec<Play<M>>,
    beds: Pool<u32>,
}

impl<M: Subject> Town<M> {
    fn new(machine: M, count: u32, beds: &[(u32, usize)]) -> Self {
        let play = |me| Play { machine: machine.clone(), world: World { me, ..World::default() } };
        let mut town = Self { plays: (0..count).map(play).collect(), beds: beds.iter().copied().collect() };
        (0..count).for_each(|me| _ = town.at(me, Play::start));
        town
    }

    fn at<T>(&mut self, me: u32, call: impl FnOnce(&mut Play<M>) -> T) -> T {
        let play = &mut self.plays[me as usize];
        play.world.beds = Format::Json.read(&Format::Json.write(&self.beds).unwrap()).unwrap();
        let outcome = call(play);
        self.beds = std::mem::take(&mut play.world.beds);
        outcome
    }

    fn send(&mut self, me: u32, event: Event) -> String {
        self.at(me, |play| play.send(event))
    }

    fn tick(&mut self, me: u32, milliseconds: u64) -> String {
        self.at(me, |play| play.tick(milliseconds))
    }

    /// Ticks `me` with `cx.open` set.
    fn wants(&mut self, me: u32, is_open: bool) -> String {
        self.plays[me as usize].world.open = is_open;
        self.tick(me, 0)
    }

    fn holders(&self, bed: u32) -> Vec<u64> {
        self.beds.holders(&bed).collect()
    }

    fn line(&self) -> Vec<u64> {
        self.beds.waiting().collect()
    }
}

charts! { cx:
    Fighter {
        on Scare => Fled;
        state Circle { when cx.open => Attack; on Go => Attack; on Go => { emit!(Calm); } }
        state Attack {
            claim token: u32 in cx.beds by cx.me;
            exit { emit!(Said(cx.beds.holders(&self.token).count() as u32)); }
            after 1s => Circle { cx.number += 1; }
        }
        final Fled {}
    }
}

#[test]
fn five_that_poll_for_two_places_take_turns() {
    let mut town = Town::new(Fighter::new(), 5, &[(0, 2)]);
    town.plays.iter_mut().for_each(|play| play.world.open = true);
    for _ in 0..110 {
        (0..5).for_each(|me| _ = town.tick(me, 100));
        assert!(town.holders(0).len() <= 2);
    }
    assert_eq!(town.plays.iter().map(|play| play.world.number).collect::<Vec<_>>(), [4; 5]);
}

#[test]
fn a_place_that_is_due_to_one_in_line_is_not_free() {
    let mut town = Town::new(Fighter::new(), 4, &[(0, 1)]);
    assert_eq!(town.send(0, Go), "-Circle +Attack");
    assert_eq!(
        (town.wants(2, true), town.wants(1, true), town.send(3, Go)),
        ("".into(), "".into(), "Calm".into())
    );
    assert_eq!(town.line(), [2, 1]);
    // It holds its place until its `exit` has run.
    assert_eq!(town.tick(0, 1000), "-Attack 1 +Circle");
    assert_eq!((town.send(3, Go), town.tick(1, 0)), ("Calm".into(), "".into()));
    assert_eq!(town.tick(2, 0), "-Circle +Attack");
    assert_eq!((town.holders(0), town.line()), (vec![2], vec![1]));
}

#[test]
fn the_line_is_left_on_a_false_guard_a_stop_a_finish_and_a_pause() {
    let mut town = Town::new(Fighter::new(), 6, &[(0, 0)]);
    (0..6).for_each(|me| _ = town.wants(me, true));
    town.wants(0, false);
    town.at(1, Play::stop);
    town.send(2, Scare);
    town.at(3, |play| play.machine.stop_waiting(&mut play.world));
    town.beds.release_all(4_u32);
    assert_eq!(town.line(), [5]);
    town.wants(0, true);
    town.beds.add(7, 1);
    assert_eq!((town.tick(0, 0), town.tick(5, 0)), ("".into(), "-Circle +Attack".into()));
}

#[test]
fn a_stop_and_a_finish_give_the_place_back() {
    let mut town = Town::new(Fighter::new(), 2, &[(0, 2)]);
    (0..2).for_each(|me| _ = town.send(me, Go));
    assert_eq!(town.at(0, Play::stop), "-Attack 2");
    assert_eq!(town.send(1, Scare), "-Attack 1 +Fled");
    assert_eq!(town.beds, Pool::from_iter([(0, 2)]));
}

#[test]
fn a_key_that_is_removed_tells_its_holders_nothing() {
    let mut town = Town::new(Fighter::new(), 2, &[(0, 1)]);
    town.send(0, Go);
    assert_eq!((town.beds.remove(&0), town.beds.remove(&0)), (vec![0], vec![]));
    town.beds.add(0, 1);
    town.send(1, Go);
    assert_eq!(town.tick(0, 1000), "-Attack 1 +Circle");
    assert_eq!(town.holders(0), [1]);
}

charts! { cx:
    Picky {
        state Up { when cx.open => Down; on Go => Down; }
        state Down {
            let twice: u32 = self.bed * 2;
            claim bed: u32 in cx.beds by cx.me if *bed >= cx.number best -(*bed as f32 - 5.0).abs();
            entry { let bed = &self.bed; self.twice += 1; emit!(Said(*bed)); }
            on Win => Up;
        }
    }
}

#[test]
fn the_best_key_that_passes_the_filter_wins_and_a_tie_goes_to_the_first() {
    let mut town = Town::new(Picky::new(), 4, &[(1, 1), (7, 1), (3, 1), (9, 1)]);
    town.plays[2].world.number = 2;
    let beds: Vec<String> = (0..4).map(|me| town.send(me, Go)).collect();
    assert_eq!(beds, ["-Up +Down 7", "-Up +Down 3", "-Up +Down 9", "-Up +Down 1"]);
    let data = town.plays[0].machine.down_data_mut().unwrap();
    data.twice += data.bed;
    assert_eq!((data.bed, data.twice), (7, 22));
}

#[test]
fn one_in_line_holds_up_only_the_keys_that_it_would_take() {
    let mut town = Town::new(Picky::new(), 4, &[(5, 1), (9, 1)]);
    (0..2).for_each(|me| _ = town.send(me, Go));
    town.plays[2].world.number = 8;
    town.wants(2, true);
    (0..2).for_each(|me| _ = town.send(me, Win));
    assert_eq!((town.send(3, Go), town.send(0, Go)), ("-Up +Down 5".into(), "".into()));
    assert_eq!(town.tick(2, 0), "-Up +Down 9");
}

charts! { cx:
    Relay {
        state Idle { when cx.open => Job; }
        sequence Job {
            on done => Idle { cx.open = false; }
            state Fetch {
                claim tool: u32 in cx.beds by cx.me;
                retry 1 after 1s;
                on Lose => fail;
                on Win => succeed;
            }
            select Use {
                on Go => reconsider;
                on Win => Last;
                state Saw { score cx.scores[0] + 1.0; claim tool: u32 in cx.beds by cx.me; }
                state Drill { score cx.scores[1]; claim tool: u32 in cx.beds by cx.me; }
            }
            state Last { claim tool: u32 in cx.beds by cx.me; on Calm => Pause; }
            state Pause { always => Last; }
        }
    }
}

#[test]
fn a_place_is_kept_through_a_retry_a_step_a_choice_and_a_transition_but_not_a_detour() {
    let mut town = Town::new(Relay::new(), 2, &[(0, 1)]);
    assert_eq!((town.wants(0, true), town.wants(1, false)), ("-Idle +Job +Fetch".into(), "".into()));
    let mut rival = Play { machine: Fighter::new(), world: World { me: 9, open: true, ..World::default() } };
    let mut poll = |town: &mut Town<Relay>| {
        std::mem::swap(&mut rival.world.beds, &mut town.beds);
        let did = rival.tick(0);
        std::mem::swap(&mut rival.world.beds, &mut town.beds);
        did
    };
    assert_eq!(poll(&mut town), "+Circle");
    town.send(0, Lose);
    assert_eq!(town.tick(0, 1000), "-Fetch +Fetch");
    assert_eq!(town.send(0, Win), "-Fetch +Use +Saw");
    town.plays[0].world.scores[1] = 2.0;
    assert_eq!(town.send(0, Go), "-Saw +Drill");
    assert_eq!(town.send(0, Win), "-Drill -Use +Last");
    assert_eq!(town.send(0, Calm), "-Last +Pause");
    assert_eq!(town.line(), [9, 0]);
    assert_eq!(poll(&mut town), "-Circle +Attack");
}

charts! { cx:
    Hands {
        parallel Both {
            state Left { state LeftFree { on Go => LeftFull; } state LeftFull { claim cup: u32 in cx.beds by cx.me; } }
            state Right { state RightFree { on Go => RightFull; } state RightFull { claim cup: u32 in cx.beds by cx.me; } }
        }
    }

    Pair {
        state Wait { after 1s => Carry; }
        state Carry {
            claim one: u32 in cx.beds by cx.me;
            claim other: u32 in cx.beds by cx.me;
            entry { emit!(Said(self.one * 10 + self.other)); }
        }
    }
}

#[test]
fn the_earlier_region_gets_the_last_place() {
    assert_eq!(Town::new(Hands::new(), 1, &[(0, 1)]).send(0, Go), "-LeftFree +LeftFull");
    assert_eq!(
        Town::new(Hands::new(), 1, &[(0, 1), (1, 1)]).send(0, Go),
        "-RightFree -LeftFree +LeftFull +RightFull"
    );
}

#[test]
fn an_after_waits_in_line_until_all_its_claims_can_be_met() {
    let mut town = Town::new(Pair::new(), 1, &[(1, 1)]);
    assert_eq!((town.tick(0, 5000), town.holders(1), town.line()), ("".into(), vec![], vec![0]));
    town.beds.add(2, 1);
    assert_eq!((town.tick(0, 0), town.line()), ("-Wait +Carry 12".into(), vec![]));
}

charts! { cx:
    Lie(bed: u32) { state Going { entry { emit!(Said(self.bed)); } on Win => Lying; } state Lying {} }

    Sleeper {
        state Living {
            resume Back;
            on Scare => Cowering;
            state Idle { on Go => Sleep; }
            state Sleep = Lie(self.bed) { claim bed: u32 in cx.beds by cx.me best -(*bed as f32) else Idle; }
        }
        state Cowering { on Calm => Back; }
    }
}

#[test]
fn a_resume_asks_for_its_old_key_and_restarts_with_another() {
    let mut town = Town::new(Sleeper::new(), 3, &[(2, 1)]);
    assert_eq!(
        (town.send(0, Go), town.send(0, Win)),
        ("-Idle +Sleep +Sleep.Going 2".into(), "-Sleep.Going +Sleep.Lying".into())
    );
    town.beds.add(1, 1);
    town.send(0, Scare);
    assert_eq!(
        (town.send(0, Calm), town.holders(2)),
        ("-Cowering +Living +Sleep +Sleep.Lying".into(), vec![0])
    );
    town.send(0, Scare);
    (1..3).for_each(|me| _ = town.send(me, Go));
    town.send(1, Scare);
    assert_eq!(town.send(0, Calm), "-Cowering +Living +Sleep +Sleep.Going 1");
    assert_eq!(town.send(1, Calm), "-Cowering +Living +Idle");
}

charts! { cx:
    Calmer from Fighter { remove Circle: when; }
    Careless { state Circle { on Go => Attack; } state Attack { after 1s => Circle; } }
}

#[test]
fn after_a_patch_reclaiming_leaves_just_what_is_held() {
    let mut town = Town::new(Fighter::new(), 4, &[(0, 3)]);
    (0..4).for_each(|me| _ = town.wants(me, true));
    let (mut first, mut second) = (town.plays[0].patched::<Calmer>(), town.plays[1].patched::<Careless>());
    let cx = &mut World { beds: town.beds, ..World::default() };
    cx.beds.release_everyone();
    assert!(first.machine.reclaim(cx) && first.machine.reclaim(cx) && second.machine.reclaim(cx));
    assert_eq!((cx.beds.holders(&0).collect::<Vec<_>>(), cx.beds.waiting().count()), (vec![0], 0));
    cx.beds = Pool::from_iter([(0, 0)]);
    assert!(!first.machine.reclaim(cx));
}

#[test]
fn a_patch_that_adds_a_claim_does_not_let_a_state_round_it() {
    let mut old = Play::started(Careless::new(), "+Circle");
    old.send(Go);
    let text = serde_json::to_string(&old.machine).unwrap();
    assert!(serde_json::from_str::<Fighter>(&text).unwrap_err().to_string().contains("`Attack`"));
    let repaired: walkon::save::Lenient<Fighter> = serde_json::from_str(&text).unwrap();
    assert_eq!(Play::new(repaired.into_inner()).start(), "+Circle");
}

pub trait Inn {
    fn room(&mut self, number: usize) -> &mut Pool<String>;
}

impl Inn for [Pool<String>; 2] {
    fn room(&mut self, number: usize) -> &mut Pool<String> {
        &mut self[number]
    }
}

statechart! {
    pub chart Lodger<T: Default> {
        context inn: impl Inn;
        events Event;
        let luggage: T;
        state Inside {
            let by: usize;
            on Calm => Outside;
            state Up { always => Down; on Go => Down { self.by = 1; } }
            state Down { claim best : String in inn.room(self.by) by 7_u8 if !best.is_empty(); }
        }
        state Outside {}
    }
}

#[test]
fn a_pool_may_come_from_a_method_and_from_data() {
    let (mut lodger, mut inn) = (Lodger::<()>::new(), [Pool::new(), Pool::new()]);
    lodger.start(&mut inn).unwrap();
    assert!(inn[0].waiting().eq([7]));
    lodger.dispatch(&mut inn, &Calm).unwrap();
    assert_eq!(inn[0].waiting().count(), 0);

    lodger.rerun(&mut inn).unwrap();
    inn[0].add("attic".into(), 1);
    assert_eq!(
        lodger.dispatch(&mut inn, &Go).unwrap_err().to_string(),
        "`Lodger` in state `Down` lost the place that a `claim` had found, because the transition into its state \
         changed the pool or the owner: make that change in an earlier transition"
    );
}

#[test]
fn a_pool_is_saved_in_every_format_and_a_damaged_one_is_refused() {
    let mut town = Town::new(Fighter::new(), 3, &[(4, 1), (6, 1)]);
    (0..3).for_each(|me| _ = town.wants(me, true));
    for format in format::ALL {
        assert_eq!(format.read(&format.write(&town.beds).unwrap()), Ok(town.beds.clone()), "{format:?}");
    }
    let stored = include_str!("../../../fixtures/pool-1/beds.json");
    assert_eq!(
        serde_json::from_str::<Pool<u32>>(stored).unwrap(),
        town.beds,
        "{}",
        serde_json::to_string(&town.beds).unwrap()
    );
    let error =
        |from, to| serde_json::from_str::<Pool<u32>>(&stored.replace(from, to)).unwrap_err().to_string();
    assert_eq!(error("[4,1]", "[4,0]"), "key number 0 of this pool has more holders than its 0 places");
    assert_eq!(error("[0,1]", "[0,2]"), "this pool has 2 keys, but refers to key number 2");
}
