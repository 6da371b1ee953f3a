//! Through bevy_walkon.

use std::mem::swap;
use std::time::Duration;

use bevy::{prelude::*, time::TimePlugin, time::TimeUpdateStrategy};
use bevy_walkon::{Playable, prelude::*};
use walkon::Step;
use walkon_benches::town::{Scene, TICK, Town};

#[derive(Resource)]
pub struct Shared(pub Scene);

#[derive(Component)]
struct Number(u32);

/// A headless app with the resource [`Shared`].
pub struct Frames(pub App);

impl Frames {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(TimePlugin).insert_resource(Shared(Scene { sum: 0, npc: 0, tick: 0 }));
        Self(app)
    }

    pub fn play(&mut self, milliseconds: u32) {
        self.0
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(milliseconds.into())))
            .update();
    }
}

impl Town for Frames {
    fn tick(&mut self, scene: &mut Scene) {
        swap(scene, &mut self.0.world_mut().resource_mut::<Shared>().0);
        self.play(TICK);
        swap(scene, &mut self.0.world_mut().resource_mut::<Shared>().0);
    }
}

fn step<N: Playable + Step<Scene>>(mut npcs: Stage<N, &Number>, mut shared: ResMut<Shared>) {
    let scene = &mut shared.0;
    npcs.step(|number, turn| {
        scene.npc = number.0;
        turn.play(scene)
    });
}

pub fn new<N: Playable + Step<Scene> + Clone>(npcs: &[N], may_sleep: bool) -> Frames {
    let (mut frames, plugin) = (Frames::new(), WalkonPlugin::<N>::new(step::<N>).in_schedule(Update));
    frames.0.add_plugins(if may_sleep { plugin.let_sleep() } else { plugin });
    frames
        .0
        .world_mut()
        .spawn_batch((0..).zip(npcs).map(|(index, npc)| (Actor::new(npc.clone()), Number(index))));
    frames.play(0);
    frames
}
