//! Through bevy_gearbox: a parallel chart for each NPC. A system polls the guard, and sends a message when it holds.

use std::time::Duration;

use bevy::prelude::*;
use bevy_gearbox::prelude::*;
use walkon_benches::town::Blueprint;

use crate::with_plugin::{Frames, Shared};

#[derive(Message, Clone, Reflect, GearboxMessage)]
struct Alarm {
    #[gearbox(target)]
    machine: Entity,
}

#[derive(Message, Clone, Reflect, GearboxMessage)]
struct Clear {
    #[gearbox(target)]
    machine: Entity,
}

#[derive(Component)]
struct Code {
    npc: u32,
    state: u8,
}

#[derive(Component)]
struct Watch;

fn enter(
    entered: Query<(Ref<Code>, &Active), Added<Active>>,
    mut shared: ResMut<Shared>,
    mut alarms: MessageWriter<Alarm>,
) {
    for (code, active) in &entered {
        shared.0.npc = code.npc;
        shared.0.enter(code.state);
        if code.state == 6 && !code.is_added() {
            alarms.write(Alarm { machine: active.machine });
        }
    }
}

fn poll(
    watching: Query<(&Code, &Active), With<Watch>>,
    mut shared: ResMut<Shared>,
    mut clear: MessageWriter<Clear>,
) {
    for (code, active) in &watching {
        shared.0.npc = code.npc;
        if shared.0.is_clear() {
            clear.write(Clear { machine: active.machine });
        }
    }
}

fn spawn(world: &mut World, npc: u32, blueprint: &Blueprint) {
    let root = world.spawn_empty().id();
    let mut cycle = |codes: std::ops::Range<u8>, period: Option<u16>| {
        let region = world.spawn(SubstateOf(root)).id();
        let states: Vec<_> =
            codes.clone().map(|state| world.spawn((SubstateOf(region), Code { npc, state })).id()).collect();
        world.entity_mut(region).insert(InitialState(states[0]));
        for (index, code) in codes.enumerate() {
            let mut edge = world.spawn((Source(states[index]), Target(states[(index + 1) % states.len()])));
            match period {
                Some(period) => {
                    _ = edge.insert((AlwaysEdge, Delay::new(Duration::from_millis(period.into()))))
                }
                None if code == 10 => {
                    edge.insert(MessageEdge::<Clear>::default());
                    world.entity_mut(states[index]).insert(Watch);
                }
                None => _ = edge.insert(MessageEdge::<Alarm>::default()),
            }
        }
    };
    cycle(if blueprint.is_short { 4..6 } else { 1..4 }, Some(blueprint.move_period));
    cycle(6..9, Some(blueprint.need_period));
    cycle(9..11, None);
    for (first, _) in (11..).step_by(3).zip(blueprint.extras).filter(|(_, is_present)| *is_present) {
        cycle(first..first + 3, None);
    }
    world.entity_mut(root).insert(StateMachine::new());
}

pub fn new(blueprints: &[Blueprint]) -> Frames {
    let mut frames = Frames::new();
    frames
        .0
        .add_plugins(GearboxPlugin::default())
        .add_systems(Update, (enter, poll).chain().after(GearboxSet));
    for born in crate::births(blueprints.len()) {
        born.into_iter().for_each(|npc| spawn(frames.0.world_mut(), npc as u32, &blueprints[npc]));
        frames.play(crate::LONG_FRAME);
    }
    frames
}
