//! The thief, under the player's keys.

use bevy::prelude::*;
use bevy_walkon::prelude::*;
use walkon::prelude::*;

use crate::charts::{Event, guard::Guard};
use crate::world::{Figure, GATE, Id, Night, Town, VAULT};

pub const HEALTH: u32 = 100;

pub struct Hands<'a> {
    keys: &'a ButtonInput<KeyCode>,
    town: &'a mut Town,
    nearest_guard: Option<Id>,
}

impl Hands<'_> {
    fn heading(&self) -> Vec2 {
        let held = |keys| f32::from(self.keys.any_pressed(keys));
        let x = held([KeyCode::KeyD, KeyCode::ArrowRight]) - held([KeyCode::KeyA, KeyCode::ArrowLeft]);
        let y = held([KeyCode::KeyS, KeyCode::ArrowDown]) - held([KeyCode::KeyW, KeyCode::ArrowUp]);
        vec2(x, y).normalize_or_zero()
    }

    fn works_at_vault(&self) -> bool {
        self.keys.pressed(KeyCode::Space) && self.town.thief.distance(VAULT) < 5.0
    }
}

statechart! {
    #[derive(Clone)]
    pub chart Player {
        context hands: Hands<'_>;
        events Event;
        let wounds: u32;

        parallel Stealing {
            advance(dt) { hands.town.thief += hands.heading() * 4.0 * dt.as_secs_f32(); }
            on Strike => { self.wounds += 5; }
            on Blow(damage) => { self.wounds += 2 * damage; }
            when self.wounds >= HEALTH => Caught;

            state Job {
                state Sneaking { when hands.works_at_vault() => Forcing; }
                state Forcing {
                    when !hands.works_at_vault() => Sneaking;
                    after 3s => Duelling { emit!(Clang); }
                }
                state Duelling {
                    every 400ms if hands.works_at_vault() => { emit!(Stab); }
                    on Yield => Fleeing;
                }
                state Fleeing { when hands.town.thief.distance(GATE) < 3.0 => Escaped; }
            }
            state Tricks {
                state Ready {
                    when hands.keys.pressed(KeyCode::KeyQ) => Hiding;
                    when hands.keys.pressed(KeyCode::KeyE) => Shoving;
                }
                state Shoving {
                    entry {
                        emit!(Kick);
                        if let Some(guard) = hands.nearest_guard {
                            emit!(Shove(guard));
                        }
                    }
                    after 700ms => Ready;
                }
                state Hiding {
                    cooldown 10s;
                    entry { hands.town.is_smoky = true; }
                    exit { hands.town.is_smoky = false; }
                    after 6s => Ready;
                }
            }
        }
        final Escaped {}
        failure Caught {}
    }
}

pub fn step(
    mut player: Stage<Player, &mut Figure, Without<Actor<Guard>>>,
    guards: Query<(Entity, &Figure), With<Actor<Guard>>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut night: ResMut<Night>,
) {
    let town = &mut night.town;
    let near = guards.iter().map(|(guard, figure)| (figure.at.distance(town.thief), Id(guard)));
    let nearest_guard =
        near.filter(|near| near.0 < 3.0).min_by(|a, b| a.0.total_cmp(&b.0)).map(|near| near.1);
    player.step(|mut figure, turn| {
        let played = turn.play(&mut Hands { keys: &keys, town, nearest_guard });
        figure.at = town.thief;
        played
    });
}
