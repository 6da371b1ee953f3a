//! Components that mirror states, so that a query can filter by them.

use bevy_app::{App, PostUpdate, PreUpdate, Update};
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use walkon::StateId;

use crate::foremost::add_foremost;
use crate::leaving::dismiss;
use crate::sets::Phase;
use crate::{Actor, OnInsert, OnRemove, Playable};

type Test<M> = Box<dyn Fn(&M) -> bool + Send + Sync>;
type Actors<M, C> = QueryState<(Entity, &'static Actor<M>, Has<C>), Changed<Actor<M>>>;

/// The states of `M` that `C` stands for.
#[derive(Resource)]
struct Marked<M: Playable, C: Component> {
    tests: Vec<Test<M>>,
    /// Made at its first use, when every disabling component is known.
    actors: Option<Actors<M, C>>,
}

impl<M: Playable, C: Component> Marked<M, C> {
    fn holds(&self, machine: &M) -> bool {
        self.tests.iter().any(|is_in| is_in(machine))
    }
}

pub(crate) fn register<M: Playable, C: Component + Default>(
    app: &mut App,
    schedule: InternedScheduleLabel,
    state: impl StateId,
) {
    if !app.world().contains_resource::<Marked<M, C>>() {
        let after_step = follow::<M, C>.in_set(Phase::settle::<M>()).before(dismiss::<M>);
        app.insert_resource(Marked::<M, C> { tests: Vec::new(), actors: None })
            .add_systems(schedule, after_step.ambiguous_with(Phase::settle::<M>()))
            .add_observer(on_insert::<M, C>)
            .add_observer(on_remove::<M, C>);
        // Nothing tells of a machine that is changed in place, as by a rollback.
        let frame = [PreUpdate.intern(), Update.intern(), PostUpdate.intern()];
        for schedule in frame.into_iter().filter(|&other| other != schedule).chain([schedule]) {
            add_foremost(app, schedule, follow::<M, C>);
        }
    }
    app.world_mut().resource_mut::<Marked<M, C>>().tests.push(Box::new(move |machine| machine.is_in(state)));
}

/// Brings the markers of the machines that have changed up to date, also on disabled entities.
fn follow<M: Playable, C: Component + Default>(world: &mut World) {
    let actors = world.resource_mut::<Marked<M, C>>().actors.take();
    let mut actors = actors.unwrap_or_else(|| {
        let disabling: Vec<_> = world.resource::<DefaultQueryFilters>().disabling_ids().collect();
        let mut builder = QueryBuilder::new(world);
        // Bevy hides no entity for a component that the query mentions.
        disabling.into_iter().for_each(|id| _ = builder.or(|either| _ = either.with_id(id).without_id(id)));
        builder.build()
    });
    let marked = world.resource::<Marked<M, C>>();
    let wrong = actors.iter(world).filter(|(_, actor, is_marked)| marked.holds(actor) != *is_marked);
    let wrong: Vec<_> = wrong.map(|(entity, _, is_marked)| (entity, is_marked)).collect();
    world.resource_mut::<Marked<M, C>>().actors = Some(actors);
    for (entity, is_marked) in wrong {
        set::<C>(&mut world.commands(), entity, !is_marked);
    }
    world.flush();
}

fn set<C: Component + Default>(commands: &mut Commands, entity: Entity, is_marked: bool) {
    match is_marked {
        true => commands.entity(entity).try_insert(C::default()),
        false => commands.entity(entity).try_remove::<C>(),
    };
}

/// A loaded machine is in its states before it has stepped, and the game may be paused.
fn on_insert<M: Playable, C: Component + Default>(
    insert: OnInsert<Actor<M>>,
    world: &World,
    mut commands: Commands,
) {
    let is_due = world
        .get::<Actor<M>>(insert.entity)
        .is_some_and(|actor| world.resource::<Marked<M, C>>().holds(actor));
    if is_due != world.get::<C>(insert.entity).is_some() {
        set::<C>(&mut commands, insert.entity, is_due);
    }
}

fn on_remove<M: Playable, C: Component>(remove: OnRemove<Actor<M>>, mut commands: Commands) {
    commands.entity(remove.entity).try_remove::<C>();
}
