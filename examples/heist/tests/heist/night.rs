//! Whole nights, watched frame by frame.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use heist::charts::boss::BossStateId;
use heist::charts::guard::BrainStateId;
use heist::charts::townie::{LifeStateId, TownieVariant};
use heist::{charts::Event, replay::Replay, world::Game};
use walkon::{Pace, Tuning, crowd::Key, prelude::*};

use crate::size::sized;

fn game(seed: u64, townsfolk: usize) -> Game {
    Game::new(seed, townsfolk, &Tuning::default()).unwrap()
}

fn save(game: &Game) -> String {
    serde_json::to_string(game).unwrap()
}

/// Plays to the end, and gives `watch` each frame with its news. Returns all the news and the last save.
fn play(
    mut game: Game,
    mut watch: impl FnMut(&mut Game, &[(Key, Event)]),
) -> (Vec<Vec<(Key, Event)>>, String) {
    let mut story = Vec::new();
    while game.ending().is_none() {
        assert!(game.town.frame < 3000, "the night does not end");
        let news = game.tick().unwrap();
        watch(&mut game, &news);
        story.push(news);
    }
    // A load counts down the timers of those who sleep, so that equal worlds have equal saves.
    (story, save(&serde_json::from_str(&save(&game)).unwrap()))
}

#[test]
fn a_seed_decides_the_night() {
    let night = |seed| play(game(seed, 8), |_, _| {});
    let first = night(1);
    assert!(first == night(1));
    assert!(first.0 != night(2).0);
}

#[test]
fn saving_and_loading_changes_nothing() {
    let reloaded = play(game(1, 40), |game, _| {
        if game.town.frame.is_multiple_of(sized(23, 1)) {
            *game = serde_json::from_str(&save(game)).unwrap();
        }
    });
    assert!(reloaded == play(game(1, 40), |_, _| {}));
}

#[test]
fn two_guards_attack_at_once_and_none_goes_twice_while_another_waits() {
    let (mut last_began, mut waiting_since) = (BTreeMap::new(), BTreeMap::new());
    let (mut before, mut longest_line) = (BTreeSet::new(), 0);
    play(game(1, 1), |game, _| {
        let (frame, pool) = (game.town.frame, &game.town.attacks);
        let attacking =
            game.guards.iter().filter(|(_, guard, _)| guard.brain().is_in(BrainStateId::Attacking));
        let attackers: BTreeSet<u64> = attacking.map(|(key, ..)| key.into()).collect();
        assert!(attackers.len() <= 2);
        assert_eq!(attackers, pool.holders(&()).collect());

        waiting_since =
            pool.waiting().map(|guard| (guard, *waiting_since.get(&guard).unwrap_or(&frame))).collect();
        longest_line = longest_line.max(waiting_since.len());
        for &guard in attackers.difference(&before) {
            if let Some(last) = last_began.insert(guard, frame) {
                assert!(waiting_since.values().all(|&since| since >= last), "guard {guard} in frame {frame}");
            }
        }
        before = attackers;
    });
    assert!(longest_line >= 2 && last_began.len() >= 5, "{longest_line} waited, and {last_began:?} attacked");
}

#[test]
fn a_guard_does_all_that_it_can_at_every_pace() {
    let (mut states, mut paces, mut places) = (BTreeSet::new(), Vec::new(), [None; 12]);
    play(game(1, 1), |game, _| {
        for (key, guard, at) in game.guards.iter() {
            states.extend(guard.brain().active().map(BrainStateId::name));
            let pace = game.guards.crowd.pace(key).unwrap();
            if !paces.contains(&pace) {
                paces.push(pace);
            }
            let stunned_at = pace.is_paused().then_some(at);
            let before = std::mem::replace(&mut places[key.index()], stunned_at);
            assert!(
                before.zip(stunned_at).is_none_or(|(before, now)| before == now),
                "a stunned guard moved"
            );
        }
    });
    assert_eq!(states, BrainStateId::ALL.iter().map(|state| state.name()).collect());
    let expected = [Pace::FULL, Pace::every(Duration::from_secs(2)), Pace::PAUSED, Pace::FULL.scaled(1, 3)];
    assert!(expected.iter().all(|pace| paces.contains(pace)), "{paces:?}");
}

#[test]
fn townsfolk_hold_what_they_use_and_nothing_is_overfilled() {
    let (mut states, mut asleep) = (BTreeSet::new(), 0);
    let count = sized(80, 5000);
    play(game(1, count), |game, _| {
        let (mut users, mut drawers) = (BTreeMap::new(), vec![0; game.town.streets.len()]);
        asleep = 0;
        for (key, townie, at) in game.townsfolk.iter() {
            let (life, street) = (townie.life(), key.index() / 80);
            let bed = life.sleeping_data().map(|data| (data.bed, &game.town.beds[key.index() / 4], 2));
            let stool = life.drinking_data().map(|data| (data.stool, &game.town.streets[street].stools, 1));
            if let Some((place, pool, room)) = bed.or(stool) {
                let users = users.entry(place.to_array().map(f32::to_bits)).or_insert(0);
                *users += 1;
                assert!(*users <= room && pool.holders(&place).any(|owner| owner == key.to_bits()));
                let is_using = life.is_in(LifeStateId::Lying) || life.is_in(LifeStateId::Sitting);
                assert!(!is_using || at.distance(place) < 0.1);
            }
            drawers[street] += usize::from(life.is_in(LifeStateId::Drawing));
            asleep += usize::from(life.is_in(LifeStateId::Lying));
            if game.town.frame.is_multiple_of(10) {
                states.extend(life.active().map(LifeStateId::name));
            }
        }
        for (street, drawers) in game.town.streets.iter().zip(drawers) {
            assert!(drawers <= 1 && street.bucket.holders(&()).count() == drawers);
        }
        assert!(game.town.time() >= (20, 30) || game.town.time().0 < 20 || asleep == 0);
    });
    assert_eq!(states, LifeStateId::ALL.iter().map(|state| state.name()).collect());
    assert!(asleep > count / 2, "{asleep} are asleep");
}

#[test]
fn the_town_has_families_and_one_mayor() {
    let game = game(1, 5000);
    let people: Vec<_> = game.townsfolk.iter().map(|(_, townie, _)| townie).collect();
    assert_eq!(people.len(), 5000);
    assert_eq!(people.iter().filter(|townie| townie.variant() == TownieVariant::Mayor).count(), 1);
    let surnames: Vec<_> = people.iter().map(|townie| townie.params().family.surname).collect();
    assert!(surnames.chunks(4).all(|house| house == [house[0]; 4]));
    assert!(surnames.chunks(80).all(|street| BTreeSet::from_iter(street).len() == street.len() / 4));
}

#[test]
fn the_boss_keeps_to_its_phases_and_cooldowns_and_finishes_each_attack() {
    use BossStateId::{Beaten, Furious, Slam, Slash, Wary, Whirl};
    let (mut before, mut ended, mut kicks_put_off, mut is_beaten) = (None, BTreeMap::new(), 0, false);
    play(game(1, 1), |game, news| {
        let (frame, (_, boss, _)) = (game.town.frame, game.boss.iter().next().unwrap());
        let moves = [(Slash, 1, 0), (Slam, 3, 50), (Whirl, 5, 80)];
        let now = moves.into_iter().find(|&(state, ..)| boss.is_in(state));
        let has = |wanted| news.iter().any(|&(_, event)| event == wanted);
        if let Some((_, damage, _)) = before.filter(|_| now != before) {
            assert!(has(Event::Blow(damage)), "an attack was cut short in frame {frame}");
            ended.insert(damage, frame);
        }
        if let Some((state, damage, cooldown)) = now.filter(|_| now != before) {
            assert!(ended.get(&damage).is_none_or(|end| frame - end >= cooldown));
            assert!(state == Slash || (state == Slam && !boss.is_in(Wary)) || boss.is_in(Furious));
        }
        kicks_put_off += u32::from(now.is_some() && has(Event::Kick));
        (before, is_beaten) = (now, boss.is_in(Beaten));
    });
    assert!(ended.len() == 3 && kicks_put_off > 0 && is_beaten, "{ended:?}, {kicks_put_off}, {is_beaten}");
}

#[test]
fn the_tuning_file_reaches_the_guards_components() {
    let tuning = Tuning::from_toml(include_str!("../../guard.toml")).unwrap();
    let game = Game::new(1, 1, &tuning).unwrap();
    for (_, guard, _) in game.guards.iter() {
        let (eyes, brain) = (guard.eyes().data(), guard.brain().data());
        assert!((16.0..=20.0).contains(&eyes.range));
        assert_eq!((eyes.doubt.as_millis(), brain.run), (500, 4.5));
        assert_eq!((brain.reel.as_secs(), brain.patience.as_secs()), (1, 20));
    }
}

#[test]
fn the_page_holds_the_night_and_escapes_its_title() {
    let (mut game, title) = (game(1, 4), "</script><b>SCRIPT DATA");
    let mut replay = Replay::new(title.into(), &game);
    game.tick().unwrap();
    replay.record(&game);

    let page = replay.to_html().unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: serde_json::Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["title"], title);
    assert_eq!(data["actors"].as_array().unwrap().len(), 2 + 12 + 4);
    assert_eq!(data["actors"][2]["track"], serde_json::json!([[0, 300, -300, 2]]));
    assert_eq!(data["states"][2], "Out");
}
