//! The villagers behave as their charts say.

#[path = "../../tests/size.rs"]
mod size;

use std::collections::BTreeSet;

use walkon::Machine;
use walkon_examples::village::quirks::QuirkyStateId;
use walkon_examples::village::{
    Activity, Almanac, Day, Event, Outdoors, Tally, Villager, VillagerNerve, VillagerVariant,
};

fn tally(mut day: Day, almanac: &Almanac) -> Tally {
    day.live(almanac, |_| {}).unwrap();
    day.body.tally
}

/// Steps in fair weather until `is_reached`, and returns what was emitted.
fn wait_for(day: &mut Day, is_reached: impl Fn(&Day) -> bool) -> Vec<Event> {
    let mut trace = Vec::new();
    for _ in 0..24 * 60 {
        day.step(Outdoors::default(), &mut trace).unwrap();
        if is_reached(day) {
            return trace;
        }
    }
    panic!("a whole day passed: {day:?}");
}

fn timid_farmer() -> Day {
    let farmers = (0..).map(|index| Villager::spawn_as(VillagerVariant::Farmer, 1, index));
    let mut farmers = farmers.map(Result::unwrap);
    Day::new(farmers.find(|farmer| matches!(farmer.nerve(), VillagerNerve::Timid(_))).unwrap())
}

#[test]
fn a_seed_and_an_index_bring_back_the_same_day() {
    let live = |seed, index| {
        let mut day = Day::spawn(seed, index).unwrap();
        day.live(&Almanac::new(seed).unwrap(), |_| {}).unwrap();
        day
    };
    assert_eq!(live(1, 4711), live(1, 4711));
    assert_ne!(live(1, 4711).body, live(1, 4712).body);
}

#[test]
fn everyone_eats_earns_and_gets_to_bed_whatever_the_seed() {
    for seed in 0..size::sized(10, 100) {
        let almanac = Almanac::new(seed).unwrap();
        for index in 0..10 {
            let mut day = Day::spawn(seed, index).unwrap();
            day.live(&almanac, |_| {}).unwrap();
            assert!(day.body.tally.meals >= 2 && day.body.tally.coins > 0, "{day:?}");
            assert_eq!(day.body.intent, Activity::Sleeping, "{day:?}");
        }
    }
}

#[test]
fn the_variants_live_different_days() {
    let [farmers, merchants, watchmen] =
        [VillagerVariant::Farmer, VillagerVariant::Merchant, VillagerVariant::Watchman].map(|variant| {
            let live = |seed| {
                let day = Day::new(Villager::spawn_as(variant, seed, 0).unwrap());
                tally(day, &Almanac::new(seed).unwrap())
            };
            (0..60).map(live).collect::<Vec<_>>()
        });
    let total = |days: &[Tally], activity| days.iter().map(|day| day.minutes(activity)).sum::<u32>();

    assert!(total(&farmers, Activity::Working) > total(&merchants, Activity::Working));
    assert!(total(&farmers, Activity::Hiding) > 2 * total(&watchmen, Activity::Hiding));
    assert!(total(&merchants, Activity::Drinking) > 2 * total(&farmers, Activity::Drinking));
    assert!(total(&watchmen, Activity::Fighting) > 2 * total(&merchants, Activity::Fighting));
    assert_eq!(total(&watchmen, Activity::Sheltering), 0);
    assert!(watchmen.iter().all(|day| day.chats == 0));
}

#[test]
fn a_sighting_reaches_the_legs_in_one_tick_and_history_resumes_the_break() {
    let mut day = timid_farmer();
    let (home, field) = (day.villager.params().home, day.villager.params().workplace);
    let is_on_break = |day: &Day| day.villager.routine().is_in(QuirkyStateId::OnBreak);
    wait_for(&mut day, is_on_break);

    let mut trace = Vec::new();
    let wolf = Outdoors { wolf: Some(field), ..Outdoors::default() };
    day.step(wolf, &mut trace).unwrap();
    assert_eq!(trace, [Event::Wolf(field), Event::Flee, Event::RunTo(home)]);

    let mut trace = wait_for(&mut day, |day| !day.body.is(Activity::Hiding));
    trace.retain(|event| *event != Event::Hungry);
    assert_eq!(trace, [Event::Arrived, Event::AllClear, Event::WalkTo(field)]);
    assert!(is_on_break(&day));
}

#[test]
fn a_sleeper_notices_no_wolf() {
    let mut day = timid_farmer();
    let wolf = Outdoors { wolf: Some(day.body.position), is_howling: true, is_raining: false };
    for _ in 0..10 {
        day.step(wolf, &mut ()).unwrap();
    }
    assert_eq!(day.body.tally.frights, 0);
}

#[test]
fn a_watchman_who_stands_firm_earns_the_bounty() {
    let mut day = Day::new(Villager::spawn_as(VillagerVariant::Watchman, 1, 0).unwrap());
    wait_for(&mut day, |day| day.body.is(Activity::Working));
    let wolf = Outdoors { wolf: Some(day.body.position), ..Outdoors::default() };
    day.step(wolf, &mut ()).unwrap();

    let trace = wait_for(&mut day, |day| !day.body.is(Activity::Fighting));
    assert!(trace.contains(&Event::AllClear), "{trace:?}");
    assert_eq!(day.body.tally.coins, 5);
}

#[test]
fn a_seed_picks_the_quirks() {
    let villagers = Villager::population(1).take(2000).map(Result::unwrap);
    let quirks: Vec<Vec<_>> = villagers.map(|each| each.routine().data().quirks().collect()).collect();
    let slow_eaters = quirks.iter().filter(|quirks| quirks.contains(&"eats slowly")).count();
    assert!((250..350).contains(&slow_eaters), "{slow_eaters}");
    assert!(BTreeSet::from_iter(&quirks).len() > 24, "nearly all 32 combinations occur");
}

#[test]
fn a_villager_with_long_breaks_rests_three_times_as_long() {
    let mut kinds = BTreeSet::new();
    for index in 0..30 {
        let mut day = Day::spawn(1, index).unwrap();
        wait_for(&mut day, |day| day.villager.routine().is_in(QuirkyStateId::OnBreak));
        let routine = day.villager.routine();
        let (lingers, minutes) =
            (routine.data().linger_on_break, routine.next_deadline().unwrap().as_secs() / 60);
        assert!(minutes < if lingers { 60 } else { 20 }, "{day:?}");
        kinds.insert((lingers, minutes >= 29));
    }
    assert!(kinds.contains(&(true, true)) && kinds.contains(&(false, false)), "{kinds:?}");
}
