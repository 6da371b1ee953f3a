//! Spawning, stepping, and who hears what.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use bevy_walkon::{Playable, Tuned, prelude::*};
use walkon::prelude::*;

use crate::charts::guard::{BrainStateId, Guard, GuardGiven};
use crate::charts::townie::{Family, Townie, TownieGiven};
use crate::charts::{Event, boss::Boss};
use crate::player::{self, Player};
use crate::world::{Body, Cx, Figure, GATE, Night, VAULT, town};

const SEED: u64 = 1;
pub const HOUSES: usize = 320;
const FAMILY_SIZE: usize = 4;

#[derive(Component, Default)]
pub struct Fighting;

pub fn plugin(app: &mut App) {
    let guards = WalkonPlugin::<Guard>::new(step::<Guard>).tuned_by("guard.toml");
    app.add_plugins((
        WalkonPlugin::<Player>::new(player::step),
        WalkonPlugin::<Boss>::new(step::<Boss>),
        guards.mark::<Fighting>(BrainStateId::Fighting),
        WalkonPlugin::<Townie>::new(step::<Townie>).let_sleep(),
    ))
    .add_systems(Startup, begin)
    .add_systems(Update, begin.run_if(|keys: Res<ButtonInput<KeyCode>>| keys.just_pressed(KeyCode::KeyR)))
    .add_systems(FixedUpdate, pass_on.after(WalkonSystems::ALL))
    .add_systems(
        FixedUpdate,
        advance.run_if(on_timer(Duration::from_millis(100))).before(WalkonSystems::ALL),
    );
}

fn begin(old: Query<Entity, With<Figure>>, tuning: Res<Tuned<Guard>>, mut commands: Commands) -> Result {
    old.iter().for_each(|figure| commands.entity(figure).despawn());
    commands.insert_resource(Night::new(HOUSES));
    let figure = |at| Figure(Body { at, ..default() });
    commands.spawn((Actor::new(Player::new()), figure(GATE)));
    commands.spawn((Actor::new(Boss::new().seeded(SEED)), figure(VAULT + vec2(1.5, 0.0))));
    for index in 0..12 {
        let post = vec2(30.0 + 13.0 * index as f32, -30.0);
        commands.spawn((Actor::new(tuning.given(GuardGiven { post }).spawn(SEED, index)?), figure(post)));
    }
    for (index, variant) in Townie::variants(SEED, HOUSES * FAMILY_SIZE)?.into_iter().enumerate() {
        let house = index / FAMILY_SIZE;
        let family = Family::spawn(SEED, house as u64)?.params().clone();
        let townie = Townie::given(TownieGiven { family }).spawn_as(variant, SEED, index as u64)?;
        commands.spawn((
            Actor::new(townie),
            Figure(Body { house, ..figure(town::house(house)).0 }),
            Pace::FULL,
        ));
    }
    Ok(())
}

fn step<M: Playable + for<'a> Step<Cx<'a>>>(mut stage: Stage<M, &mut Figure>, mut night: ResMut<Night>) {
    stage.step(|mut figure, turn| {
        let entity = turn.entity();
        turn.play(&mut night.context(entity, &mut figure))
    });
}

/// Moves the clock, answers requests for paths, and has those who are out of sight think rarely.
fn advance(mut night: ResMut<Night>, mut townsfolk: Query<(&Figure, &mut Pace)>, mut commands: Commands) {
    night.advance().into_iter().for_each(|(id, answer)| commands.dispatch(id.0, answer));
    for (figure, mut pace) in &mut townsfolk {
        let is_near = figure.at.distance(night.town.thief) < 70.0;
        pace.set_if_neq(if is_near { Pace::FULL } else { Pace::every(Duration::from_secs(2)) });
    }
}

fn pass_on(
    mut emitted: MessageReader<Emitted<Event>>,
    figures: Query<(Entity, &Figure)>,
    night: Res<Night>,
    mut commands: Commands,
) {
    for &Emitted { sender, event, .. } in emitted.read() {
        let Ok((_, from)) = figures.get(sender) else { continue };
        let (at, range) = match event {
            Event::Shove(guard) => {
                commands.dispatch(guard.0, event);
                continue;
            }
            Event::Shout(at) => (at, 25.0),
            Event::Yield => (night.town.thief, 1.0),
            Event::Clang | Event::Stab | Event::Kick | Event::Blow(_) => (from.at, 7.0),
            Event::Strike(_) => (from.at, 2.5),
            _ => continue,
        };
        for (hearer, _) in figures.iter().filter(|(_, figure)| figure.at.distance(at) < range) {
            commands.dispatch(hearer, event);
        }
    }
}
