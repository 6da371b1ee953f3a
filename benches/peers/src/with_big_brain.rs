//! Through big-brain: a scorer for each need and for fear, and `Steps` of timed actions.

use std::mem::swap;

use bevy::{ecs as bevy_ecs, prelude::*};
use bevy_0_15 as bevy;
use big_brain::prelude::*;
use walkon_benches::tasks::{self, COWERING, Folk, MARGIN, RETRY, STEPS, THINKING};

#[derive(Resource)]
struct Town(tasks::Town);

#[derive(Component)]
struct Townie {
    npc: usize,
    /// The need that is being met, which gets the margin.
    need: Option<usize>,
    /// They are worked out once a second, and after a need is met.
    scores: [f32; 4],
    thinks: u32,
    scared_until: u32,
}

/// A need's score, or with `None` that of fear.
#[derive(Clone, Component, Debug)]
struct Urge(Option<usize>);

/// One step of a need.
#[derive(Clone, Component, Debug)]
struct Timed {
    need: usize,
    step: usize,
    ends: u32,
}

#[derive(Clone, Component, Debug)]
struct Cower;

/// What big-brain's derives write. They need a dependency that is called `bevy`, and here there are two.
macro_rules! builders {
    ($($builder:ident for $component:ident),*) => {$(
        impl $builder for $component {
            fn build(&self, commands: &mut Commands, entity: Entity, _actor: Entity) {
                commands.entity(entity).insert(self.clone());
            }
        }
    )*};
}
builders!(ScorerBuilder for Urge, ActionBuilder for Timed, ActionBuilder for Cower);

fn think(mut townies: Query<&mut Townie>, town: Res<Town>) {
    for mut townie in &mut townies {
        if townie.thinks <= town.0.now {
            let score =
                |need| town.0.score(townie.npc, need) + if townie.need == Some(need) { MARGIN } else { 0 };
            // A score lies between 0 and 1.
            let scores = [0, 1, 2, 3].map(|need| (score(need) as f32 / 1e6).min(0.9));
            (townie.scores, townie.thinks) = (scores, town.0.now + THINKING);
        }
    }
}

fn score(mut scorers: Query<(&Actor, &Urge, &mut Score)>, townies: Query<&Townie>, town: Res<Town>) {
    for (Actor(actor), Urge(need), mut score) in &mut scorers {
        if let Ok(townie) = townies.get(*actor) {
            score.set(need.map_or(f32::from(town.0.now < townie.scared_until), |need| townie.scores[need]));
        }
    }
}

fn work(
    mut actions: Query<(&Actor, &mut Timed, &mut ActionState)>,
    mut townies: Query<&mut Townie>,
    mut town: ResMut<Town>,
) {
    let town = &mut town.0;
    for (Actor(actor), mut timed, mut state) in &mut actions {
        match *state {
            ActionState::Cancelled => *state = ActionState::Failure,
            ActionState::Requested => {
                (timed.ends, *state) = (town.now + STEPS[timed.step], ActionState::Executing);
                townies.get_mut(*actor).expect("no NPC is despawned").need = Some(timed.need);
            }
            ActionState::Executing if timed.ends <= town.now => {
                let mut townie = townies.get_mut(*actor).expect("no NPC is despawned");
                if timed.step == 1 && town.is_unlucky(townie.npc) {
                    timed.ends += RETRY + STEPS[1];
                    continue;
                }
                if timed.step == 2 {
                    town.meet(townie.npc, timed.need);
                    (townie.need, townie.thinks) = (None, 0);
                }
                *state = ActionState::Success;
            }
            _ => {}
        }
    }
}

fn cower(mut actions: Query<&mut ActionState, With<Cower>>) {
    for mut state in &mut actions {
        match *state {
            ActionState::Requested => *state = ActionState::Executing,
            ActionState::Cancelled => *state = ActionState::Success,
            _ => {}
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
        app.add_plugins(BigBrainPlugin::new(PreUpdate)).insert_resource(Town(tasks::Town::new(0)));
        app.add_systems(PreUpdate, (think, score).chain().in_set(BigBrainSet::Scorers));
        app.add_systems(PreUpdate, (work, cower).in_set(BigBrainSet::Actions));
        Self { app, entities: Vec::new() }
    }
}

impl Folk for Townsfolk {
    fn join(&mut self) {
        let thinker =
            (0..4).fold(Thinker::build().picker(Highest).when(Urge(None), Cower), |thinker, need| {
                let steps =
                    (0..3).fold(Steps::build(), |steps, step| steps.step(Timed { need, step, ends: 0 }));
                thinker.when(Urge(Some(need)), steps)
            });
        let townie =
            Townie { npc: self.entities.len(), need: None, scores: [0.0; 4], thinks: 0, scared_until: 0 };
        self.entities.push(self.app.world_mut().spawn((townie, thinker)).id());
    }

    fn tick(&mut self, town: &mut tasks::Town, scared: &[usize]) {
        let world = self.app.world_mut();
        for &npc in scared {
            let mut townie = world.get_mut::<Townie>(self.entities[npc]).expect("no NPC is despawned");
            (townie.need, townie.scared_until) = (None, town.now + COWERING);
        }
        swap(town, &mut world.resource_mut::<Town>().0);
        self.app.update();
        swap(town, &mut self.app.world_mut().resource_mut::<Town>().0);
    }
}
