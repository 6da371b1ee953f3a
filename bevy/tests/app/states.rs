use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use walkon::prelude::*;
use walkon::trace::{Note, Watch};

use crate::support::{Event, Event::*, Game};

statechart! {
    chart Nerves {
        events Event;
        state Calm { on Say => Startled; }
        state Startled { always => Fleeing { emit!(Bye); } }
        state Fleeing { after 1s => Hiding; }
        state Hiding { after 1s => Calm; }
    }
}

variants! {
    npc Deer { events Event; components { nerves: Nerves; } }
}

#[derive(Component, Default)]
struct Afraid;

fn deer(game: &mut Game) -> Entity {
    game.spawn(Actor::<Deer>::spawn(1, 0).unwrap())
}

fn changes(game: &mut Game) -> String {
    let sign = |change: &StateChange| if change.is_entry { '+' } else { '-' };
    let changes = game.take::<StateChange>();
    changes.iter().map(|change| format!("{}{}", sign(change), change.state)).collect::<Vec<_>>().join(" ")
}

fn marking() -> Game {
    let plugin = WalkonPlugin::<Deer>::default();
    Game::new(plugin.mark::<Afraid>(NervesStateId::Fleeing).mark::<Afraid>(NervesStateId::Hiding))
}

#[test]
fn a_watched_machine_reports_states_that_it_passes_through() {
    let mut game = Game::new(WalkonPlugin::<Deer>::watched());
    let deer = deer(&mut game);
    assert_eq!(changes(game.frame(100)), "+nerves.Calm");
    game.world().dispatch(deer, Say(0));
    assert_eq!(changes(game.frame(100)), "-nerves.Calm +nerves.Startled -nerves.Startled +nerves.Fleeing");

    let changes = game.frame(900).take::<StateChange>();
    let tests = |change: &StateChange| {
        (change.entity, change.exits(NervesStateId::Fleeing), change.enters(NervesStateId::Hiding))
    };
    assert_eq!(changes.iter().map(tests).collect::<Vec<_>>(), [(deer, true, false), (deer, false, true)]);
    assert!(!changes[0].enters(NervesStateId::Fleeing) && !changes[1].exits(NervesStateId::Hiding));
}

#[test]
fn a_marker_filters_queries_right_after_the_step() {
    #[derive(Resource, Default)]
    struct Seen(Vec<Vec<Entity>>);

    let look =
        |afraid: Query<Entity, With<Afraid>>, mut seen: ResMut<Seen>| seen.0.push(afraid.iter().collect());
    let mut game = marking();
    game.0.init_resource::<Seen>().add_systems(FixedUpdate, look.after(WalkonSystems::ALL));
    let (_, startled) = (deer(&mut game), deer(&mut game));
    game.world().dispatch(startled, Say(0));
    assert_eq!(changes(game.frame(2000)), "");
    let mut expected = vec![vec![startled]; 19];
    expected.push(vec![]);
    assert_eq!(game.world().resource::<Seen>().0, expected);
}

#[test]
fn a_marker_follows_a_machine_that_is_inserted_replaced_or_removed() {
    let mut game = marking();
    let fleeing = || {
        let mut deer = Deer::spawn(1, 0).unwrap();
        deer.dispatch(&mut (), &Say(0)).unwrap();
        Actor::new(deer)
    };
    let deer = game.spawn(fleeing());
    assert!(game.has::<Afraid>(deer));
    game.command(deer, |deer| _ = deer.insert_npc::<Deer>(1, 0));
    assert!(!game.has::<Afraid>(deer));
    game.command(deer, |deer| _ = deer.insert(fleeing()).remove::<Actor<Deer>>());
    assert!(!game.has::<Afraid>(deer));
    game.command(deer, |deer| deer.insert(fleeing()).despawn());
}

#[test]
fn one_entity_can_have_a_host_of_its_own() {
    #[derive(Component, Default)]
    struct Diary(Vec<String>);

    let mut game = Game::new(WalkonPlugin::<Deer>::new(|mut herd: Stage<Deer, Option<&mut Diary>>| {
        herd.step(|diary, turn| {
            let Some(mut diary) = diary else { return turn.play(&mut ()) };
            let write = |note: Note<'_, Event>| match note {
                Note::Entered(state) => diary.0.push(state.name().to_owned()),
                Note::Emitted { event, .. } => diary.0.push(format!("{event:?}")),
                _ => {}
            };
            turn.play_with(&mut (), &mut Watch::new(&mut (), write))
        });
    }));
    let (plain, followed) = (deer(&mut game), deer(&mut game));
    game.world().entity_mut(followed).insert(Diary::default());
    game.world().dispatch(plain, Say(0));
    game.world().dispatch(followed, Say(0));
    assert_eq!(game.frame(100).emitted(), [(plain, Bye), (followed, Bye)]);
    assert_eq!(game.world().get::<Diary>(followed).unwrap().0, ["Calm", "Startled", "Bye", "Fleeing"]);
    assert_eq!(
        game.take::<StateChange>().iter().map(|change| change.entity).collect::<Vec<_>>(),
        [followed; 5]
    );
}
