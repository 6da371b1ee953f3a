use std::time::Duration;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game};

#[derive(Component, Clone, Default)]
struct Mood(u32);

#[derive(Component, Clone)]
struct Away;

#[derive(Component, Clone, Default)]
struct Watchful;

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Owl {
        context mood: Mood;
        events Event;
        on Say(word) if *word % 2 == 0 => Hunting;

        state Dozing { after 300ms..3s => Watching; exit { emit!(Said(self.elapsed().as_millis() as u32)); } }
        state Watching { when mood.0.is_multiple_of(5) => Hunting; after 2s => Dozing; }
        sequence Hunting {
            cooldown 1s;
            on done => Dozing;
            state Diving { advance(dt) { mood.0 += dt.as_millis() as u32 / 50; } after 250ms => succeed; }
            state Eating { retry 1 after 200ms; after 400ms => one_of { 1 => succeed, 1 => fail }; }
        }
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    chart Heart { events Event; every 1700ms => { emit!(Beat); } }
}

variants! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    npc Bird { context Mood; events Event; components { owl: Owl; heart: Heart if chance(0.5); } }
}

#[derive(Resource, Default)]
struct Turns(usize);

fn step(mut birds: Stage<Bird, &mut Mood, Without<Away>>, mut turns: ResMut<Turns>) {
    birds.step(|mut mood, turn| {
        turns.0 += 1;
        turn.play_watched(&mut *mood)
    });
}

fn par_step(mut birds: Stage<Bird, &mut Mood, Without<Away>>) {
    birds.par_step(|mut mood, turn| turn.play_watched(&mut *mood));
}

fn aviary(plugin: WalkonPlugin<Bird>, count: u64) -> (Game, Vec<Entity>) {
    let mut game = Game::new(plugin.mark::<Watchful>(OwlStateId::Watching));
    game.world().init_resource::<Turns>();
    // A pace takes its phase from the entity's index, and the plugin's observers are entities too.
    while game.spawn(()).index_u32() < 500 {}
    let birds =
        (0..count).map(|index| game.spawn((Actor::<Bird>::spawn(3, index).unwrap(), Mood(1)))).collect();
    (game, birds)
}

/// What each bird emits and is like in each frame, while the game meddles at random.
fn history(plugin: WalkonPlugin<Bird>, mut seed: u64) -> Vec<String> {
    let (mut game, birds) = aviary(plugin, 12);
    let mut roll = |sides: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) % sides
    };
    let (mut lines, mut snapshot) = (Vec::new(), Actor::<Bird>::spawn(3, 99).unwrap());
    for _ in 0..400 {
        let (bird, number) = (birds[roll(12) as usize], roll(100) as u32);
        let mut entity = game.world().entity_mut(bird);
        match roll(24) {
            0 => _ = entity.insert(Away),
            1 => _ = entity.insert(Disabled),
            2..6 => _ = entity.remove::<(Away, Disabled)>(),
            6 => _ = entity.insert(Pace::every(Duration::from_millis(700))),
            7 => _ = entity.insert(Pace::FULL.scaled(number % 3, 2)),
            8..10 => _ = entity.remove::<Pace>(),
            10 => snapshot = entity.get::<Actor<Bird>>().unwrap().clone(),
            11 => *entity.get_mut::<Actor<Bird>>().unwrap() = snapshot.clone(),
            12 => entity.get_mut::<Actor<Bird>>().unwrap().dispatch(&mut Mood(0), &Say(0)).unwrap(),
            13 => {
                let saved = serde_json::to_string(entity.get::<Actor<Bird>>().unwrap()).unwrap();
                let loaded: Actor<Bird> = serde_json::from_str(&saved).unwrap();
                entity.remove::<Pace>().insert(loaded);
            }
            14..17 => game.world().dispatch(bird, Say(number)),
            17 => game.world().broadcast(Say(number)),
            _ => entity.get_mut::<Mood>().unwrap().0 = number,
        }
        let emitted = game.frame([0, 100, 100, 100, 300][roll(5) as usize]).emitted();
        for &bird in &birds {
            let own: Vec<_> =
                emitted.iter().filter(|(sender, _)| *sender == bird).map(|(_, event)| event).collect();
            let entity = game.world().entity(bird);
            let (actor, mood) = (entity.get::<Actor<Bird>>().unwrap(), entity.get::<Mood>().unwrap());
            let (save, status) = (serde_json::to_string(actor).unwrap(), actor.status(mood));
            let (is_marked, deadline) = (entity.contains::<Watchful>(), actor.next_deadline());
            lines.push(format!("{own:?} {} {is_marked} {deadline:?} {save} {status}", mood.0));
        }
    }
    lines
}

#[test]
fn sleepers_do_what_they_would_do_awake() {
    for seed in 0..2 {
        let awake = history(WalkonPlugin::new(step), seed);
        assert!(awake.iter().filter(|line| !line.starts_with("[]")).count() > 100);
        for plugin in [WalkonPlugin::new(step), WalkonPlugin::new(par_step)] {
            for (line, (asleep, awake)) in history(plugin.let_sleep(), seed).iter().zip(&awake).enumerate() {
                assert_eq!(asleep, awake, "seed {seed}, frame {}, bird {}", line / 12, line % 12);
            }
        }
    }
}

statechart! {
    #[derive(Clone, Debug, PartialEq)]
    chart Bear { events Event; state Hibernating { after 2400h => Up { emit!(Beat); } } state Up {} }
}

#[test]
fn a_sleeper_is_left_alone_and_catches_up_when_it_is_borrowed() {
    let mut game = Game::new(WalkonPlugin::<Bear>::default().let_sleep());
    let (bear, whole) = (game.spawn(Actor::new(Bear::new())), Duration::from_secs(100 * 86_400));
    game.frame(100).frame(2000);

    let actor = game.world().get::<Actor<Bear>>(bear).unwrap();
    assert_eq!(actor.lag(), Duration::from_secs(2));
    assert_eq!(Bear::next_deadline(actor), Some(whole - Duration::from_millis(100)));
    let left = Some(whole - Duration::from_millis(2100));
    assert_eq!((actor.next_deadline(), Bear::next_deadline(&actor.clone())), (left, left));
    assert_eq!(*actor, actor.clone());

    let copy = game.world().entity_mut(bear).clone_and_spawn();
    assert_eq!(Bear::next_deadline(game.world().get::<Actor<Bear>>(copy).unwrap()), left);
    let taken = game.world().entity_mut(bear).take::<Actor<Bear>>().unwrap();
    game.frame(1000);
    assert_eq!(taken.into_inner().next_deadline(), left);
}

#[test]
fn a_long_sleep_ends_on_time_whatever_the_length_of_a_tick() {
    for days in [1, 5, 20, 50] {
        let mut game = Game::new(WalkonPlugin::<Bear>::default().let_sleep().in_schedule(bevy_app::Update));
        game.world().insert_resource(bevy_time::Time::<bevy_time::Fixed>::from_seconds(1e7));
        game.spawn(Actor::new(Bear::new()));
        let woke = (1..200).find(|_| !game.frame(days * 86_400_000).emitted().is_empty());
        assert_eq!(woke, Some(100 / days));
    }
}

#[test]
fn a_guard_that_says_no_changes_nothing() {
    let (mut game, birds) = aviary(WalkonPlugin::new(step).let_sleep(), 1);
    while !game.frame(100).has::<Watchful>(birds[0]) {}
    let changed =
        |game: &mut Game| game.world().entity(birds[0]).get_ref::<Actor<Bird>>().unwrap().last_changed();
    let (before, turns) = (changed(&mut game), game.world().resource::<Turns>().0);
    game.frame(200);
    assert_eq!((changed(&mut game), game.world().resource::<Turns>().0), (before, turns + 2));
}
