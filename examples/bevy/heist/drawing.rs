//! Sprites, labels and the camera.

use bevy::color::palettes::tailwind::*;
use bevy::{prelude::*, sprite::Anchor};
use bevy_walkon::{Playable, prelude::*};
use walkon::prelude::*;

use crate::charts::townie::{LifeStateId, Townie};
use crate::charts::{boss::Boss, guard::Guard};
use crate::game::{Fighting, HOUSES};
use crate::player::{HEALTH, Player, PlayerStateId};
use crate::world::{Figure, GATE, Night, VAULT, town};

const PIXELS_IN_METRE: f32 = 11.0;

#[derive(Component)]
struct Hud;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(SLATE_950.into()))
        .add_systems(Startup, draw_town)
        .add_observer(dress::<Player>(GREEN_400, 1.4, true))
        .add_observer(dress::<Boss>(FUCHSIA_400, 2.0, true))
        .add_observer(dress::<Guard>(SKY_400, 1.4, true))
        .add_observer(dress::<Townie>(SLATE_400, 0.7, false))
        .add_systems(
            Update,
            (place, colour_guards, colour_townsfolk, follow_player, label::<Guard>, label::<Boss>),
        );
}

/// The town's y runs down the screen.
fn on_screen(at: Vec2, layer: f32) -> Transform {
    Transform::from_translation((vec2(at.x, -at.y) * PIXELS_IN_METRE).extend(layer))
}

fn square(colour: Srgba, metres: f32) -> Sprite {
    Sprite::from_color(colour, Vec2::splat(metres * PIXELS_IN_METRE))
}

fn draw_town(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        children![(Hud, Text2d::default(), TextFont::from_font_size(17.0), Anchor::TOP_LEFT)],
    ));
    for (name, at, colour) in [("gate", GATE, GREEN_900), ("vault", VAULT, AMBER_800)] {
        let sign = (Text2d::new(name), TextFont::from_font_size(14.0), Transform::from_xyz(0.0, -46.0, 0.0));
        commands.spawn((square(colour, 6.0), on_screen(at, 0.0), children![sign]));
    }
    commands
        .spawn_batch((0..HOUSES).map(|house| (square(STONE_800, 4.2), on_screen(town::house(house), 0.0))));
    for street in 0..HOUSES.div_ceil(town::HOUSES_IN_STREET) {
        commands.spawn((square(CYAN_900, 2.0), on_screen(town::well(street), 0.0)));
    }
}

fn dress<M: Playable>(colour: Srgba, metres: f32, has_label: bool) -> impl Fn(On<Add, Actor<M>>, Commands) {
    move |add, mut commands| {
        let mut figure = commands.entity(add.entity);
        figure.insert(square(colour, metres));
        if has_label {
            figure.with_child((
                Text2d::default(),
                TextFont::from_font_size(13.0),
                Transform::from_xyz(0.0, 20.0, 0.0),
            ));
        }
    }
}

fn place(mut figures: Query<(&Figure, &mut Transform, Has<Actor<Player>>)>) {
    for (figure, mut transform, is_player) in &mut figures {
        transform.set_if_neq(on_screen(figure.at, if is_player { 2.0 } else { 1.0 }));
    }
}

fn colour_guards(mut guards: Query<(&mut Sprite, Has<Fighting>), With<Actor<Guard>>>) {
    for (mut sprite, is_fighting) in &mut guards {
        sprite.color = if is_fighting { RED_400 } else { SKY_400 }.into();
    }
}

fn colour_townsfolk(mut townsfolk: Query<(&mut Sprite, &Actor<Townie>), Changed<Actor<Townie>>>) {
    let colours = [
        (LifeStateId::Sleeping, INDIGO_400),
        (LifeStateId::Drinking, ORANGE_400),
        (LifeStateId::FetchingWater, CYAN_400),
        (LifeStateId::Cowering, SLATE_50),
    ];
    for (mut sprite, townie) in &mut townsfolk {
        sprite.color =
            colours.iter().find(|(state, _)| townie.is_in(*state)).map_or(SLATE_400, |each| each.1).into();
    }
}

/// Shows the last active state that is not in a sub-chart. Guards who fight stand too close for labels.
fn label<M: Playable>(actors: Query<(&Actor<M>, &Children, Has<Fighting>)>, mut labels: Query<&mut Text2d>) {
    for (actor, children, is_fighting) in &actors {
        let mut name = "";
        actor.for_each_active(|state| {
            name = if is_fighting || state.name().contains('.') { name } else { state.name() }
        });
        if let Ok(mut label) = labels.get_mut(children[0])
            && label.0 != name
        {
            label.0 = name.into();
        }
    }
}

fn follow_player(
    player: Single<(&Actor<Player>, &mut Sprite)>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
    hud: Single<(&mut Text2d, &mut Transform), (With<Hud>, Without<Camera2d>)>,
    (window, night): (Single<&Window>, Res<Night>),
) {
    let ((player, mut sprite), (mut text, mut corner)) = (player.into_inner(), hud.into_inner());
    **camera = on_screen(night.town.thief, 0.0);
    sprite.color.set_alpha(if night.town.is_smoky { 0.3 } else { 1.0 });
    corner.translation = vec3(12.0 - window.width() / 2.0, window.height() / 2.0 - 10.0, 5.0);

    let goals = [
        (PlayerStateId::Forcing, "Keep holding Space."),
        (PlayerStateId::Duelling, "Hold Space to fight the warden."),
        (PlayerStateId::Fleeing, "Run back west to the gate."),
        (PlayerStateId::Escaped, "You have escaped. R plays again."),
        (PlayerStateId::Caught, "You are caught. R plays again."),
    ];
    let goal = goals.iter().find(|(state, _)| player.is_in(*state));
    let goal = goal.map_or("Reach the vault in the east, and hold Space.", |each| each.1);
    let ((hour, minute), health) = (night.town.time(), HEALTH.saturating_sub(player.data().wounds));
    let lines = format!("{hour:02}:{minute:02}  Health {health}  {goal}\nWASD walk   E shove   Q smoke");
    text.reborrow().map_unchanged(|text| &mut text.0).set_if_neq(lines);
}
