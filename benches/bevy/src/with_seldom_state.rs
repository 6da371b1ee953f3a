//! Through seldom_state, on Bevy 0.18. Its machines have no regions, so each component is an entity.

use std::mem::swap;

use bevy_app_0_18::{App, PreUpdate};
use bevy_ecs_0_18::component::{Mutable, StorageType};
use bevy_ecs_0_18::prelude::*;
use seldom_state::prelude::*;
use walkon_benches::town::{Blueprint, Scene, TICK, Town};

struct Shared {
    scene: Scene,
    now: u32,
    /// When each NPC's Need last wrapped.
    alarms: Vec<u32>,
}

impl Resource for Shared {}

struct Part {
    npc: u32,
    first_code: u8,
    period: u32,
    due: u32,
}

#[derive(Clone)]
struct Phase<const N: u8>;

// Bevy's derive would name the other Bevy of this package.
impl Component for Part {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

impl<const N: u8> Component for Phase<N> {
    const STORAGE_TYPE: StorageType = StorageType::SparseSet;
    type Mutability = Mutable;
}

fn is_due(In(entity): In<Entity>, parts: Query<&Part>, shared: Res<Shared>) -> bool {
    parts.get(entity).is_ok_and(|part| match part.period {
        0 => shared.alarms[part.npc as usize] == shared.now,
        _ => shared.now >= part.due,
    })
}

fn is_clear(In(entity): In<Entity>, parts: Query<&Part>, shared: Res<Shared>) -> bool {
    parts.get(entity).is_ok_and(|part| Scene { npc: part.npc, ..shared.scene }.is_clear())
}

fn enter<const N: u8>(mut entered: Query<&mut Part, Added<Phase<N>>>, mut shared: ResMut<Shared>) {
    let Shared { scene, now, alarms } = &mut *shared;
    for mut part in &mut entered {
        let is_new = part.is_added();
        (scene.npc, part.due) = (part.npc, part.due + part.period);
        scene.enter(part.first_code + N);
        if part.first_code + N == 6 && !is_new {
            alarms[part.npc as usize] = *now;
        }
    }
}

fn spawn(world: &mut World, npc: u32, blueprint: &Blueprint) {
    let now = world.resource::<Shared>().now;
    let mut add = |first_code, period: u16, machine: StateMachine| {
        let part = Part { npc, first_code, period: period.into(), due: now };
        world.spawn((part, Phase::<0>, machine.trans::<Phase<0>, _>(is_due, Phase::<1>)));
    };
    let three = || {
        StateMachine::default()
            .trans::<Phase<1>, _>(is_due, Phase::<2>)
            .trans::<Phase<2>, _>(is_due, Phase::<0>)
    };
    match blueprint.is_short {
        true => {
            add(4, blueprint.move_period, StateMachine::default().trans::<Phase<1>, _>(is_due, Phase::<0>))
        }
        false => add(1, blueprint.move_period, three()),
    }
    add(6, blueprint.need_period, three());
    add(9, 0, StateMachine::default().trans::<Phase<1>, _>(is_clear, Phase::<0>));
    for (first, _) in (11..).step_by(3).zip(blueprint.extras).filter(|(_, is_present)| *is_present) {
        add(first, 0, three());
    }
}

pub struct Frames(App);

impl Frames {
    fn play(&mut self, milliseconds: u32) {
        self.0.world_mut().resource_mut::<Shared>().now += milliseconds;
        self.0.update();
    }
}

impl Town for Frames {
    fn tick(&mut self, scene: &mut Scene) {
        swap(scene, &mut self.0.world_mut().resource_mut::<Shared>().scene);
        self.play(TICK);
        swap(scene, &mut self.0.world_mut().resource_mut::<Shared>().scene);
    }
}

pub fn new(blueprints: &[Blueprint]) -> Frames {
    let shared =
        Shared { scene: Scene { sum: 0, npc: 0, tick: 0 }, now: 0, alarms: vec![0; blueprints.len()] };
    let mut frames = Frames(App::new());
    frames.0.add_plugins(StateMachinePlugin::default()).insert_resource(shared);
    frames.0.add_systems(PreUpdate, (enter::<0>, enter::<1>, enter::<2>));
    for born in crate::births(blueprints.len()) {
        born.into_iter().for_each(|npc| spawn(frames.0.world_mut(), npc as u32, &blueprints[npc]));
        frames.play(crate::LONG_FRAME);
    }
    frames
}
