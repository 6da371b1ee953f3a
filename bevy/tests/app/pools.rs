use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use walkon::{Pool, prelude::*};

use crate::support::Game;

#[derive(Resource)]
struct Beds(Pool<u8>);
#[derive(Component)]
struct Number(u64);

struct Cx<'a> {
    me: u64,
    beds: &'a mut Pool<u8>,
}

statechart! {
    chart Sleeper {
        context cx: Cx<'_>;
        state Waiting { always => Asleep; }
        state Asleep { claim bed: u8 in cx.beds by cx.me; }
    }
}

fn sleep(mut sleepers: Stage<Sleeper, Option<&Number>>, mut beds: ResMut<Beds>) {
    sleepers.step(|number, turn| {
        let me = number.map_or(turn.entity().to_bits(), |number| number.0);
        turn.play(&mut Cx { me, beds: &mut beds.0 })
    });
}

fn inn(plugin: WalkonPlugin<Sleeper>) -> Game {
    let mut game = Game::new(plugin.with_pools::<Beds>(|beds, owner| beds.0.release_all(owner)));
    game.world().insert_resource(Beds(Pool::from_iter([(7, 1)])));
    game
}

fn holders_and_line(game: &mut Game) -> (Vec<u64>, Vec<u64>) {
    let Beds(beds) = game.frame(100).world().resource();
    (beds.holders(&7).collect(), beds.waiting().collect())
}

#[test]
fn a_despawn_or_a_removal_gives_up_a_place_and_a_turn() {
    let mut game = inn(WalkonPlugin::new(sleep));
    let sleepers = [(); 3].map(|()| game.spawn(Actor::new(Sleeper::new())));
    let [a, b, c] = sleepers.map(Entity::to_bits);
    assert_eq!(holders_and_line(&mut game), (vec![a], vec![b, c]));
    game.world().despawn(sleepers[0]);
    game.world().entity_mut(sleepers[1]).remove::<Actor<Sleeper>>();
    assert_eq!(holders_and_line(&mut game), (vec![c], vec![]));
}

#[test]
fn the_owner_may_be_a_component_and_a_paused_one_leaves_the_line() {
    let mut game = inn(WalkonPlugin::new(sleep).owned_by::<Number>(|number| number.0));
    let sleepers = [1, 2, 3].map(|number| game.spawn((Actor::new(Sleeper::new()), Number(number))));
    assert_eq!(holders_and_line(&mut game), (vec![1], vec![2, 3]));
    game.world().entity_mut(sleepers[1]).insert(Pace::PAUSED);
    assert_eq!(holders_and_line(&mut game), (vec![1], vec![3]));
    game.world().despawn(sleepers[0]);
    assert_eq!(holders_and_line(&mut game), (vec![3], vec![]));
}
