use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game, Parrot};

#[derive(Component)]
struct Scorched;

statechart! {
    chart Bomb {
        context me: EntityCommands<'_>;
        events Event;
        state Armed {
            on Say(0) => { me.try_despawn(); emit!(Said(0)); }
            on Say(1) => { me.stop_and_despawn::<Bomb>(); }
            on Say(word) => { emit!(Said(*word)); }
            exit { me.insert(Scorched); emit!(Bye); }
        }
    }
}

fn bombs() -> Game {
    Game::new(WalkonPlugin::<Bomb>::new(|mut bombs: Stage<Bomb>, mut commands: Commands| {
        bombs.step(|(), turn| {
            let me = &mut commands.entity(turn.entity());
            turn.play(me)
        });
    }))
}

#[test]
fn a_machine_that_despawns_itself_finishes_the_step() {
    let mut game = bombs();
    let [a, b] = [(); 2].map(|()| game.spawn(Actor::new(Bomb::new())));
    game.world().dispatch(a, Say(0));
    game.world().broadcast(Say(5));
    assert_eq!(game.frame(300).emitted(), [(a, Said(0)), (a, Said(5)), (b, Said(5))]);
    assert!(game.world().get_entity(a).is_err());
}

#[test]
fn despawning_and_removing_run_no_exit_action_and_drop_the_events() {
    let mut game = Game::new(WalkonPlugin::<Parrot>::default());
    let (a, b) = (game.parrot(), game.parrot());
    game.frame(100).world().dispatch(a, Say(1));
    game.world().dispatch(b, Say(2));
    game.world().despawn(a);
    game.world().entity_mut(b).remove::<Actor<Parrot>>();
    game.world().dispatch(a, Say(3));
    game.command(a, |gone| gone.stop_and_remove::<Parrot>().stop_and_despawn::<Parrot>());
    game.parrot();
    assert_eq!(game.frame(100).emitted(), []);
}

#[test]
fn stopping_runs_exit_actions_whose_commands_may_name_the_entity() {
    let mut game = bombs();
    let [a, b] = [(); 2].map(|()| game.spawn(Actor::new(Bomb::new())));
    game.world().dispatch(a, Say(1));
    game.frame(100).world().dispatch(b, Say(5));
    game.command(b, |b| _ = b.stop_and_remove::<Bomb>());
    assert_eq!(game.frame(300).emitted(), [(b, Said(5)), (a, Bye), (b, Bye)]);
    assert!(game.world().get_entity(a).is_err());
    assert!(game.has::<Scorched>(b) && !game.has::<Actor<Bomb>>(b));

    game.command(b, |b| b.stop_and_despawn::<Bomb>());
    assert!(game.world().get_entity(b).is_err());
}

#[test]
fn a_replacement_is_not_stopped_in_place_of_the_old_machine() {
    let mut game = Game::new(WalkonPlugin::<Parrot>::default());
    let parrot = game.parrot();
    game.frame(100).command(parrot, |parrot| {
        parrot.stop_and_remove::<Parrot>().insert(Actor::new(Parrot::new()));
    });
    assert_eq!(game.frame(1000).emitted(), [(parrot, Beat)]);
}
