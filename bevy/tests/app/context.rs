use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game, Parrot};

#[derive(Component)]
struct Arrows(u32);
#[derive(Component)]
struct Health(u32);
#[derive(Component)]
struct Asleep;
#[derive(Resource)]
struct Damage(u32);

struct Body<'a, 'w, 's, 'cw, 'cs> {
    arrows: &'a mut Arrows,
    damage: &'a Damage,
    targets: &'a mut Query<'w, 's, (Entity, &'static mut Health)>,
    commands: &'a mut Commands<'cw, 'cs>,
}

impl Body<'_, '_, '_, '_, '_> {
    fn shoot(&mut self) {
        self.arrows.0 -= 1;
        for (target, mut health) in self.targets.iter_mut() {
            health.0 = health.0.saturating_sub(self.damage.0);
            self.commands.dispatch(target, Say(health.0));
            if health.0 == 0 {
                self.commands.entity(target).try_despawn();
            }
        }
    }
}

statechart! {
    chart Bow {
        context body: Body<'_, '_, '_, '_, '_>;
        events Event;
        every 300ms if body.arrows.0 > 0 && !body.targets.is_empty() => { body.shoot(); }
    }
}

variants! {
    npc Archer {
        context Body<'_, '_, '_, '_, '_>;
        events Event;
        components { bow: Bow; }
    }
}

fn shoot(
    mut archers: Stage<Archer, &mut Arrows, Without<Asleep>>,
    damage: Res<Damage>,
    mut targets: Query<(Entity, &'static mut Health)>,
    mut commands: Commands,
) {
    archers.step(|mut arrows, turn| {
        let (targets, commands) = (&mut targets, &mut commands);
        turn.play(&mut Body { arrows: &mut arrows, damage: &damage, targets, commands })
    });
}

#[test]
fn actions_borrow_components_queries_resources_and_commands() {
    let plugins = (WalkonPlugin::<Archer>::new(shoot), WalkonPlugin::<Parrot>::default());
    let mut game = Game::new((|app: &mut bevy_app::App| _ = app.insert_resource(Damage(4)), plugins));
    let archer = game.spawn((Actor::<Archer>::spawn(1, 0).unwrap(), Arrows(5)));
    let sleeper = game.spawn((Actor::<Archer>::spawn(1, 1).unwrap(), Arrows(5), Asleep));
    let target = game.spawn((Actor::new(Parrot::new()), Health(10)));

    // The third arrow despawns the target while an event is on its way there.
    assert_eq!(game.frame(800).emitted(), [(target, Said(6)), (target, Said(2))]);
    assert_eq!(game.frame(2000).emitted(), []);
    assert!(game.world().get_entity(target).is_err());
    assert_eq!([archer, sleeper].map(|entity| game.world().get::<Arrows>(entity).unwrap().0), [2, 5]);
}

#[test]
fn a_stage_without_its_plugin_says_so() {
    let mut game = Game::new(WalkonPlugin::<Parrot>::new(|_: Stage<Archer>| {}));
    let errors = game.frame(100).errors();
    assert!(errors[0].contains("needs the `WalkonPlugin<M>` of the same machine"), "{errors:?}");
}
