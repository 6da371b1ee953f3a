//! Through bevy_behave. It has no scores, so triggers choose, and an interruption gives the NPC a new tree.

use std::mem::swap;
use std::time::Duration;

use bevy::{ecs as bevy_ecs, prelude::*};
use bevy_0_18 as bevy;
use bevy_behave::prelude::*;
use walkon_benches::tasks::{self, COWERING, Folk, RETRY, STEPS, THINKING, TICK};

#[derive(Resource)]
struct Town(tasks::Town);

#[derive(Component)]
struct Townie {
    npc: usize,
    need: usize,
    thinks: u32,
}

#[derive(Clone, Copy)]
enum Act {
    Choose,
    IsUnlucky,
    Meet,
}

/// Lives for ever, after a wait.
fn tree(delay: u32) -> BehaveTree {
    let wait = |milliseconds: u32| Behave::Wait(milliseconds as f32 / 1000.0);
    BehaveTree::new(behave! {
        Behave::Sequence => {
            wait(delay),
            Behave::Forever => {
                Behave::Sequence => {
                    Behave::trigger(Act::Choose),
                    wait(STEPS[0]),
                    Behave::Invert => {
                        Behave::While => {
                            Behave::Sequence => { wait(STEPS[1]), Behave::trigger(Act::IsUnlucky) },
                            wait(RETRY),
                        }
                    },
                    wait(STEPS[2]),
                    Behave::trigger(Act::Meet),
                }
            }
        }
    })
}

fn act(
    trigger: On<BehaveTrigger<Act>>,
    mut townies: Query<&mut Townie>,
    mut town: ResMut<Town>,
    mut commands: Commands,
) {
    let (context, town) = (trigger.event().ctx(), &mut town.0);
    let Ok(mut townie) = townies.get_mut(context.target_entity()) else { return };
    match trigger.event().inner() {
        Act::Choose => (townie.need, townie.thinks) = (town.best(townie.npc), town.now + THINKING),
        Act::IsUnlucky if !town.is_unlucky(townie.npc) => return commands.trigger(context.failure()),
        Act::IsUnlucky => {}
        Act::Meet => town.meet(townie.npc, townie.need),
    }
    commands.trigger(context.success());
}

fn reconsider(mut townies: Query<(Entity, &mut Townie)>, town: Res<Town>, mut commands: Commands) {
    for (entity, mut townie) in &mut townies {
        if townie.thinks <= town.0.now {
            townie.thinks += THINKING;
            if town.0.better(townie.npc, townie.need).is_some() {
                commands.entity(entity).despawn_children().with_child(tree(0));
            }
        }
    }
}

pub struct Townsfolk {
    app: App,
    entities: Vec<Entity>,
}

impl Townsfolk {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(BehavePlugin::new(Update))
            .init_resource::<Time>()
            .insert_resource(Town(tasks::Town::new(0)));
        app.add_observer(act).add_systems(PostUpdate, reconsider);
        Self { app, entities: Vec::new() }
    }
}

impl Folk for Townsfolk {
    fn join(&mut self) {
        let townie = Townie { npc: self.entities.len(), need: 0, thinks: u32::MAX };
        self.entities.push(self.app.world_mut().spawn(townie).with_child(tree(0)).id());
    }

    fn tick(&mut self, town: &mut tasks::Town, scared: &[usize]) {
        let world = self.app.world_mut();
        for &npc in scared {
            let townie = Townie { npc, need: 0, thinks: u32::MAX };
            world.entity_mut(self.entities[npc]).insert(townie).despawn_children().with_child(tree(COWERING));
        }
        world.resource_mut::<Time>().advance_by(Duration::from_millis(TICK.into()));
        swap(town, &mut world.resource_mut::<Town>().0);
        self.app.update();
        swap(town, &mut self.app.world_mut().resource_mut::<Town>().0);
    }
}
