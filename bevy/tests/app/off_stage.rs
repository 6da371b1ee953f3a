//! Entities that are disabled, or do not match their stage.

use bevy_app::{FixedUpdate, Update};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_walkon::{Inbox, prelude::*};
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game, Parrot};

#[derive(Component)]
struct Caged;
#[derive(Component)]
struct Pooled;
#[derive(Component, Default)]
struct Running;

statechart! {
    #[derive(Clone)]
    chart Deer {
        events Event;
        state Fleeing { on Say(_) => Grazing { emit!(Said(0)); } }
        state Grazing {}
    }
}

fn aviary() -> Game {
    let step = |mut parrots: Stage<Parrot, (), Without<Caged>>| parrots.step(|(), turn| turn.play(&mut ()));
    Game::new((
        WalkonPlugin::<Parrot>::new(step),
        WalkonPlugin::<Deer>::default().mark::<Running>(DeerStateId::Fleeing),
    ))
}

fn fleeing() -> Actor<Deer> {
    let mut deer = Deer::new();
    deer.start(&mut ()).unwrap();
    Actor::new(deer)
}

#[test]
fn events_wait_in_order_for_each_machine_and_a_broadcast_says_whom_it_missed() {
    let mut game = aviary();
    let caged = game.spawn((Actor::new(Parrot::new()), fleeing(), Caged));
    let disabled = game.spawn((Actor::new(Parrot::new()), Disabled));
    for (entity, word) in [(caged, 1), (disabled, 2), (caged, 3)] {
        game.world().dispatch(entity, Say(word));
    }
    game.world().broadcast(Say(4));
    assert_eq!(game.frame(300).emitted(), [(caged, Said(0))]);
    let waits = [caged, disabled, caged].map(OffStage::EventWaits);
    assert_eq!(game.take::<OffStage>(), [&waits[..], &[OffStage::BroadcastMissed(2)]].concat());
    assert_eq!(game.world().resource::<Inbox<Event>>().iter().count(), 3);

    game.world().entity_mut(caged).remove::<Caged>();
    game.world().dispatch(caged, Say(5));
    assert_eq!(game.frame(100).emitted(), [(caged, Said(1)), (caged, Said(3)), (caged, Said(5))]);
    game.world().entity_mut(disabled).remove::<Disabled>();
    assert_eq!(game.frame(100).emitted(), [(disabled, Said(2))]);
    assert_eq!(
        (game.take::<OffStage>(), game.world().resource::<Inbox<Event>>().iter().count()),
        (vec![], 0)
    );
}

#[test]
fn waiting_events_have_a_limit_and_go_with_their_entity() {
    let mut game = aviary();
    let caged = game.spawn((Actor::new(Parrot::new()), Caged));
    (0..257).for_each(|word| game.world().dispatch(caged, Say(word)));
    let errors = game.frame(200).errors();
    assert!(matches!(&errors[..], [error] if error.contains("is dropped: 256 are waiting")), "{errors:?}");
    game.world().despawn(caged);
    assert_eq!(game.frame(100).world().resource::<Inbox<Event>>().iter().count(), 0);
}

#[test]
fn a_disabled_machine_is_stopped_and_one_without_a_context_says_that_it_waits() {
    let mut game = aviary();
    let [despawned, removed, caged] = [(); 3].map(|()| game.parrot());
    game.frame(100).command(despawned, |parrot| parrot.insert(Disabled).stop_and_despawn::<Parrot>());
    game.command(removed, |parrot| _ = parrot.insert(Disabled).stop_and_remove::<Parrot>());
    game.command(caged, |parrot| parrot.insert(Caged).stop_and_despawn::<Parrot>());
    assert_eq!(game.frame(300).emitted(), [(despawned, Bye), (removed, Bye)]);
    assert!(game.world().get_entity(despawned).is_err());
    assert!(game.has::<Disabled>(removed) && !game.has::<Actor<Parrot>>(removed));
    assert_eq!(game.take::<OffStage>(), [OffStage::StopWaits(caged)]);
    let errors = game.errors();
    assert!(
        matches!(&errors[..], [error] if error.starts_with("Warning") && error.contains("is not stopped until")),
        "{errors:?}"
    );

    game.world().entity_mut(caged).remove::<Caged>();
    assert_eq!(game.frame(100).emitted(), [(caged, Bye)]);
}

#[test]
fn markers_follow_on_entities_that_any_component_disables() {
    let pooled = |app: &mut bevy_app::App| app.world_mut().register_disabling_component::<Pooled>();
    let mut game = Game::new((WalkonPlugin::<Deer>::default().mark::<Running>(DeerStateId::Fleeing), pooled));
    for deer in [game.spawn((fleeing(), Disabled)), game.spawn((fleeing(), Pooled))] {
        assert!(game.has::<Running>(deer));
        game.world().get_mut::<Actor<Deer>>(deer).unwrap().dispatch(&mut (), &Say(0)).unwrap();
        assert!(!game.frame(0).has::<Running>(deer));
    }
}

#[test]
fn no_system_sees_the_markers_from_before_an_overwrite() {
    #[derive(Resource, Default)]
    struct Seen(Vec<usize>);

    let count =
        |running: Query<(), With<Running>>, mut seen: ResMut<Seen>| seen.0.push(running.iter().count());
    let watchers = move |app: &mut bevy_app::App| {
        app.init_resource::<Seen>()
            .add_systems(FixedUpdate, count.before(WalkonSystems::ALL))
            .add_systems(Update, count);
    };
    let mut game =
        Game::new((watchers, WalkonPlugin::<Deer>::default().mark::<Running>(DeerStateId::Fleeing)));
    let deer = game.spawn(fleeing());
    for schedule in [
        bevy_ecs::schedule::ScheduleLabel::intern(&FixedUpdate),
        bevy_ecs::schedule::ScheduleLabel::intern(&Update),
    ] {
        for (actor, marked) in [(Actor::new(Deer::new()), 0), (fleeing(), 1)] {
            *game.world().get_mut::<Actor<Deer>>(deer).unwrap() = actor;
            game.world().run_schedule(schedule);
            assert_eq!(game.world().resource_mut::<Seen>().0.pop(), Some(marked), "{schedule:?}");
        }
    }
}
