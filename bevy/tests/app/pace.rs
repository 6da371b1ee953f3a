use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use serde::{Deserialize, Serialize};
use walkon::{Pacer, prelude::*};

use crate::support::{Event::*, Game, Parrot};

const SECOND: Duration = Duration::from_secs(1);

statechart! {
    #[derive(Serialize, Deserialize)]
    chart Snail {
        let polls: Vec<u64>;
        during(dt) { self.polls.push(dt.as_millis() as u64); }
    }

    chart Possum {
        context pace: Mut<'_, Pace>;
        state Alert { after 200ms => Limp { **pace = Pace::PAUSED; } }
        state Limp { after 100ms => Alert; }
    }
}

fn polls(game: &mut Game, snail: Entity) -> Vec<u64> {
    game.world().get::<Actor<Snail>>(snail).unwrap().data().polls.clone()
}

fn snail(pace: Pace) -> impl Bundle {
    (Actor::new(Snail::new()).with_pacer(Pacer::new(0)), pace)
}

#[test]
fn a_pace_can_be_changed_and_removed_and_loses_no_time() {
    let mut game = Game::new(WalkonPlugin::<Snail>::default());
    let snail = game.spawn(snail(Pace::every(SECOND).scaled(1, 2)));
    game.frame(1400).world().entity_mut(snail).insert(Pace::PAUSED);
    game.frame(5000).world().entity_mut(snail).remove::<Pace>();
    assert_eq!(polls(game.frame(200), snail), [500, 300, 100]);
}

#[test]
fn entities_poll_in_different_steps() {
    let mut game = Game::new(WalkonPlugin::<Snail>::default());
    let snails = [(); 3].map(|()| game.spawn((Actor::new(Snail::new()), Pace::every(SECOND))));
    let [a, b, c] = {
        game.frame(1000);
        snails.map(|snail| polls(&mut game, snail))
    };
    assert!(a.len() == 1 && a != b && b != c && a != c, "{a:?} {b:?} {c:?}");
}

#[test]
fn every_machine_on_the_entity_is_paced_and_timers_are_on_time() {
    let mut game = Game::new((WalkonPlugin::<Snail>::default(), WalkonPlugin::<Parrot>::default()));
    let both = game.spawn((snail(Pace::every(3 * SECOND).scaled(2, 1)), Actor::new(Parrot::new())));
    assert_eq!(game.frame(400).emitted(), []);
    assert_eq!(game.frame(100).emitted(), [(both, Beat)]);
    assert_eq!(polls(game.frame(2500), both), [6000]);
}

#[test]
fn a_paused_machine_hears_events_and_can_be_stopped() {
    let mut game = Game::new(WalkonPlugin::<Parrot>::default());
    let parrot = game.spawn((Actor::new(Parrot::new()), Pace::PAUSED));
    game.frame(3000).world().dispatch(parrot, Say(1));
    assert_eq!(game.frame(100).emitted(), [(parrot, Said(1))]);
    game.command(parrot, |parrot| _ = parrot.stop_and_remove::<Parrot>());
    assert_eq!(game.frame(100).emitted(), [(parrot, Bye)]);
}

#[test]
fn an_action_can_change_its_own_pace() {
    let step = |mut stage: Stage<Possum, &mut Pace>| stage.step(|mut pace, turn| turn.play(&mut pace));
    let mut game = Game::new(WalkonPlugin::<Possum>::new(step));
    let possum = game.spawn((Actor::new(Possum::new()), Pace::FULL));
    let actor = game.frame(2000).world().get::<Actor<Possum>>(possum).unwrap();
    assert_eq!((actor.state(), actor.next_deadline()), (Some(PossumState::Limp), Some(SECOND / 10)));
}

#[test]
fn a_saved_pacer_keeps_the_phase_and_the_gathered_time() {
    let mut game = Game::new(WalkonPlugin::<Snail>::default());
    let snail = game.spawn(snail(Pace::every(SECOND)));
    let entity = game.frame(700).world().entity(snail);
    let actor = entity.get::<Actor<Snail>>().unwrap();
    let save = serde_json::to_string(&(actor, actor.pacer(), entity.get::<Pace>())).unwrap();

    let (actor, pacer, pace): (Actor<Snail>, Pacer, Pace) = serde_json::from_str(&save).unwrap();
    let mut loaded = Game::new(WalkonPlugin::<Snail>::default());
    let snail = loaded.spawn((actor.with_pacer(pacer), pace));
    assert_eq!(polls(loaded.frame(300), snail), [1000]);
}
