use bevy_app::{FixedUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_walkon::{Inbox, prelude::*};
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game, Parrot};

statechart! {
    chart Mynah { events Event; on Say(word) => { emit!(Said(*word * 10)); } }
}

fn waiting(game: &mut Game) -> Vec<(Option<Entity>, Event)> {
    game.world().resource::<Inbox<Event>>().iter().map(|(to, event)| (to, *event)).collect()
}

#[test]
fn events_go_to_one_or_all_in_the_order_they_were_sent() {
    let mut game = Game::new(WalkonPlugin::<Parrot>::default());
    let (a, b) = (game.parrot(), game.parrot());
    game.world().dispatch(b, Say(1));
    game.world().broadcast(Say(2));
    game.world().dispatch(a, Say(3));
    assert_eq!(game.frame(100).emitted(), [(b, Said(1)), (a, Said(2)), (b, Said(2)), (a, Said(3))]);
}

#[test]
fn each_type_of_machine_hears_an_event_once_at_its_own_pace() {
    let plugins = (WalkonPlugin::<Parrot>::default(), WalkonPlugin::<Mynah>::default().in_schedule(Update));
    let mut game = Game::new(plugins);
    let both = game.spawn((Actor::new(Parrot::new()), Actor::new(Mynah::new())));
    game.world().dispatch(both, Say(1));
    assert_eq!(game.frame(40).frame(40).emitted(), [(both, Said(10))]);
    assert_eq!(waiting(&mut game), [(Some(both), Say(1))]);
    game.world().broadcast(Say(2));
    assert_eq!(game.frame(40).emitted(), [Said(1), Said(2), Said(20)].map(|event| (both, event)));
    assert_eq!(waiting(&mut game), []);
}

#[test]
fn events_outlast_a_run_condition_unless_they_are_cleared() {
    #[derive(Resource)]
    struct Playing;

    let mut game = Game::new(WalkonPlugin::<Parrot>::default());
    game.0.configure_sets(FixedUpdate, WalkonSystems::ALL.run_if(resource_exists::<Playing>));
    let parrot = game.parrot();
    game.world().broadcast(Say(1));
    game.world().resource_mut::<Inbox<Event>>().clear();
    game.world().broadcast(Say(2));
    for _ in 0..5 {
        assert_eq!(game.frame(500).emitted(), []);
    }
    game.world().insert_resource(Playing);
    assert_eq!(game.frame(200).emitted(), [(parrot, Said(2))]);
}

#[test]
fn systems_around_the_set_send_and_hear_within_one_step() {
    #[derive(Resource, Default)]
    struct Heard(Vec<Event>);

    let send = |mut commands: Commands| commands.broadcast(Say(1));
    let listen = |mut emitted: MessageReader<Emitted<Event>>, mut heard: ResMut<Heard>| {
        heard.0.extend(emitted.read().map(|emitted| emitted.event));
    };
    let mut game = Game::new((WalkonPlugin::<Parrot>::default(), WalkonPlugin::<Mynah>::default()));
    game.0
        .init_resource::<Heard>()
        .configure_sets(FixedUpdate, WalkonSystems::of::<Mynah>().before(WalkonSystems::of::<Parrot>()))
        .add_systems(FixedUpdate, (listen.after(WalkonSystems::ALL), send.before(WalkonSystems::ALL)));
    game.spawn((Actor::new(Parrot::new()), Actor::new(Mynah::new())));
    assert_eq!(game.frame(100).world().resource::<Heard>().0, [Said(10), Said(1)]);
}

#[test]
fn a_key_fixes_the_order_across_archetypes() {
    #[derive(Component)]
    struct Number(u64);
    #[derive(Component)]
    struct Caged;

    let mut game = Game::new(WalkonPlugin::<Parrot>::new(|mut stage: Stage<Parrot, &Number>| {
        stage.step_by_key(|number| number.0, |_, turn| turn.play(&mut ()));
    }));
    let [c, a, b] = [2, 0, 1].map(|number| game.spawn((Actor::new(Parrot::new()), Number(number))));
    game.world().entity_mut(a).insert(Caged);
    game.world().broadcast(Say(1));
    let expected = [Said(1), Beat].map(|event| [a, b, c].map(|entity| (entity, event)));
    assert_eq!(game.frame(1000).emitted(), expected.as_flattened());
}
