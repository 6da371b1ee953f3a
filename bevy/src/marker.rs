//! Components that mirror states, so that a query can filter by them.

use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use walkon::StateId;

use crate::outbox::dismiss;
use crate::sets::Phase;
use crate::{Actor, Playable};

type Test<M> = Box<dyn Fn(&M) -> bool + Send + Sync>;

/// The states of `M` that `C` stands for.
#[derive(Resource)]
struct Marked<M: Playable, C: Component>(Vec<Test<M>>, PhantomData<C>);

impl<M: Playable, C: Component + Default> Marked<M, C> {
    fn update(&self, (entity, actor, is_marked): (Entity, &Actor<M>, bool), commands: &mut Commands) {
        match (self.0.iter().any(|is_in| is_in(actor)), is_marked) {
            (true, false) => _ = commands.entity(entity).try_insert(C::default()),
            (false, true) => _ = commands.entity(entity).try_remove::<C>(),
            _ => {}
        }
    }
}

pub(crate) fn register<M: Playable, C: Component + Default>(
    app: &mut App,
    schedule: InternedScheduleLabel,
    state: impl StateId,
) {
    if !app.world().contains_resource::<Marked<M, C>>() {
        app.insert_resource(Marked::<M, C>(Vec::new(), PhantomData))
            .add_systems(schedule, after_step::<M, C>.in_set(Phase::settle::<M>()).before(dismiss::<M>))
            .add_observer(on_insert::<M, C>)
            .add_observer(on_remove::<M, C>);
    }
    app.world_mut().resource_mut::<Marked<M, C>>().0.push(Box::new(move |machine| machine.is_in(state)));
}

type Row<M, C> = (Entity, &'static Actor<M>, Has<C>);

fn after_step<M: Playable, C: Component + Default>(
    marked: Res<Marked<M, C>>,
    actors: Query<Row<M, C>, Changed<Actor<M>>>,
    mut commands: Commands,
) {
    actors.iter().for_each(|row| marked.update(row, &mut commands));
}

/// A loaded machine is in its states before it has stepped, and the game may be paused.
fn on_insert<M: Playable, C: Component + Default>(
    insert: On<Insert, Actor<M>>,
    marked: Res<Marked<M, C>>,
    actors: Query<Row<M, C>>,
    mut commands: Commands,
) {
    if let Ok(row) = actors.get(insert.entity) {
        marked.update(row, &mut commands);
    }
}

fn on_remove<M: Playable, C: Component>(remove: On<Remove, Actor<M>>, mut commands: Commands) {
    commands.entity(remove.entity).try_remove::<C>();
}
