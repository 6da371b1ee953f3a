//! Spawning, and one frame of play.

use std::time::Duration;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use walkon::crowd::{Key, Outcome};
use walkon::{Ending, Pace, SpawnError, StepError, Tuning, prelude::*};
use walkon_live::Link;

use super::{Body, GATE, Group, Town, VAULT, town};
use crate::charts::guard::{Guard, GuardGiven};
use crate::charts::townie::{Family, Townie, TownieGiven};
use crate::charts::{Event, boss::Boss, thief::Thief};

/// How much time each [`Game::tick`] plays.
pub const FRAME: Duration = Duration::from_millis(100);
const FAMILY_SIZE: usize = 4;

/// The whole world. Save it with serde, between any two ticks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    /// The map and the pools.
    pub town: Town,
    /// A group of one.
    pub thief: Group<Thief>,
    /// A group of one.
    pub boss: Group<Boss>,
    /// Twelve, along the thief's way.
    pub guards: Group<Guard>,
    /// Four to a house.
    pub townsfolk: Group<Townie>,
}

impl Game {
    /// The same arguments always give the same night.
    pub fn new(seed: u64, townsfolk: usize, tuning: &Tuning<Guard>) -> Result<Self, SpawnError> {
        let body = |at| Body { at, ..Body::default() };
        let (mut guards, mut people) = (Vec::new(), Vec::new());
        for index in 0..12 {
            let post = vec2(30.0 + 13.0 * index as f32, -30.0);
            guards.push((tuning.given(GuardGiven { post }).spawn(seed, index)?, body(post)));
        }
        for (index, variant) in Townie::variants(seed, townsfolk)?.into_iter().enumerate() {
            let house = index / FAMILY_SIZE;
            let family = Family::spawn(seed, house as u64)?.params().clone();
            let townie = Townie::given(TownieGiven { family }).spawn_as(variant, seed, index as u64)?;
            people.push((townie, Body { house, ..body(town::house(house)) }));
        }
        Ok(Self {
            town: Town::new(townsfolk.div_ceil(FAMILY_SIZE)),
            thief: Group::new([(Thief::spawn(seed, 0)?, body(GATE))]),
            boss: Group::new([(Boss::new().seeded(seed), body(VAULT + vec2(1.5, 0.0)))]),
            guards: Group::new(guards),
            townsfolk: Group::new(people),
        })
    }

    /// Plays one frame, and returns what was emitted in it.
    pub fn tick(&mut self) -> Result<Vec<(Key, Event)>, StepError> {
        self.set_paces();
        let Self { town, thief, boss, guards, townsfolk } = self;
        let news = &mut Outcome::new();
        town.frame += 1;
        thief.tick(town, news);
        town.thief = thief.bodies[0].1.at;
        boss.tick(town, news);
        guards.tick(town, news);
        townsfolk.tick(town, news);
        self.deliver(news)
    }

    /// Shows everyone to the workbench. `tuning` is the one that the guards were spawned with.
    pub fn link(&mut self, link: &Link, tuning: &Tuning<Guard>) {
        self.guards.probe = link.probe("guards").with_data().with_events().with_tuning(tuning);
        self.townsfolk.probe = link.probe("townsfolk").with_data().with_events();
        self.thief.probe = link.probe("thief").with_data().with_events();
        self.boss.probe = link.probe("boss").with_data().with_events();
    }

    /// Answers the workbench, and returns what was emitted because of the events that it sent.
    pub fn serve(&mut self) -> Result<Vec<(Key, Event)>, StepError> {
        let Self { town, thief, boss, guards, townsfolk } = self;
        let news = &mut Outcome::new();
        thief.serve(town, news);
        boss.serve(town, news);
        guards.serve(town, news);
        townsfolk.serve(town, news);
        self.deliver(news)
    }

    fn deliver(&mut self, news: &mut Outcome<Event>) -> Result<Vec<(Key, Event)>, StepError> {
        let Self { town, thief, boss, guards, townsfolk } = self;
        // An answer joins the end of the news, and is delivered in this frame too.
        let mut delivered = 0;
        while let Some(&(_, event)) = news.emitted.get(delivered) {
            delivered += 1;
            match event {
                Event::Shout(at) => {
                    guards.tell_near(at, event, town, news);
                    townsfolk.tell_near(at, event, town, news);
                }
                Event::Shove(guard) => guards.tell(guard, event, town, news),
                Event::Clang | Event::Stab | Event::Kick => boss.tell_near(town.thief, event, town, news),
                Event::Strike(_) | Event::Blow(_) | Event::Yield => {
                    thief.tell_near(town.thief, event, town, news)
                }
                _ => {}
            }
        }
        news.errors.pop().map_or_else(|| Ok(std::mem::take(&mut news.emitted)), |(_, error)| Err(error))
    }

    /// Success once the thief has escaped, and failure once he is caught.
    pub fn ending(&self) -> Option<Ending> {
        self.thief.iter().find_map(|(_, thief, _)| thief.ending())
    }

    /// Those who are far from the thief think rarely, and the guard that he has drugged is stunned or slowed.
    fn set_paces(&mut self) {
        let rarely = Pace::every(Duration::from_secs(2));
        let by_distance = |at: Vec2| if at.distance(self.town.thief) < 50.0 { Pace::FULL } else { rarely };
        let drug = self.thief.iter().find_map(|(_, thief, _)| thief.tricks().drugging_data());
        self.guards.set_paces(|key, at| match drug {
            Some(drug) if drug.guard == key => drug.pace,
            _ => by_distance(at),
        });
        if self.town.frame.is_multiple_of(10) {
            self.townsfolk.set_paces(|_, at| by_distance(at));
        }
    }
}
