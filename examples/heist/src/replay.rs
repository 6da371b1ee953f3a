//! Records a night, and writes it as one HTML page.

use glam::Vec2;
use serde::Serialize;
use walkon::{AnyState, Pace, StateId};

use crate::charts::townie::TownieVariant;
use crate::world::{Game, VAULT};

/// Where everyone was, and in which state. `page/replay.mjs` reads it.
#[derive(Serialize)]
pub struct Replay {
    title: String,
    vault: Vec2,
    /// The hour and the minute of each picture.
    times: Vec<(u32, u32)>,
    states: Vec<&'static str>,
    actors: Vec<Actor>,
}

#[derive(Serialize)]
struct Actor {
    name: String,
    kind: &'static str,
    /// For each picture that differs from the one before: its number, x and y in decimetres, and an index in `states`.
    track: Vec<(usize, i32, i32, usize)>,
}

impl Replay {
    /// A replay of this game's NPCs, with no pictures yet.
    pub fn new(title: String, game: &Game) -> Self {
        let actor = |name, kind| Actor { name, kind, track: Vec::new() };
        let mut actors = vec![actor("The thief".into(), "thief"), actor("The warden".into(), "boss")];
        actors.extend(game.guards.iter().map(|(key, ..)| actor(format!("Guard {}", key.index()), "guard")));
        actors.extend(game.townsfolk.iter().map(|(_, townie, _)| {
            let title = if townie.variant() == TownieVariant::Mayor { "Mayor " } else { "" };
            actor(format!("{title}{} {}", townie.params().name, townie.params().family.surname), "townie")
        }));
        Self { title, vault: VAULT, times: Vec::new(), states: Vec::new(), actors }
    }

    /// Adds a picture.
    pub fn record(&mut self, game: &Game) {
        let thief = game.thief.iter().map(|(_, thief, at)| (at, innermost(thief.job().active())));
        let boss = game.boss.iter().map(|(_, boss, at)| (at, innermost(boss.active())));
        let guards =
            game.guards.iter().map(|(key, guard, at)| match game.guards.crowd.pace(key).map(Pace::scale) {
                Some((0, _)) => (at, "(stunned)"),
                Some((1, 2..)) => (at, "(slowed)"),
                _ => (at, innermost(guard.brain().active())),
            });
        let townsfolk = game.townsfolk.iter().map(|(_, townie, at)| (at, innermost(townie.life().active())));

        for (actor, (at, name)) in
            self.actors.iter_mut().zip(thief.chain(boss).chain(guards).chain(townsfolk))
        {
            let state = self.states.iter().position(|known| *known == name).unwrap_or_else(|| {
                self.states.push(name);
                self.states.len() - 1
            });
            let (x, y) = ((at.x * 10.0) as i32, (at.y * 10.0) as i32);
            if actor.track.last().is_none_or(|last| (last.1, last.2, last.3) != (x, y, state)) {
                actor.track.push((self.times.len(), x, y, state));
            }
        }
        self.times.push(game.town.time());
    }

    /// A page that needs no other file.
    pub fn to_html(&self) -> serde_json::Result<String> {
        // With `<` escaped, no name can end the script element.
        let data = serde_json::to_string(self)?.replace('<', "\\u003c");
        let page = include_str!("../page/replay.html").replace("SCRIPT", include_str!("../page/replay.mjs"));
        Ok(page.replacen("DATA", &data, 1))
    }
}

/// The last active state, or the state that holds it if it is in a sub-chart.
fn innermost(active: impl Iterator<Item = impl StateId>) -> &'static str {
    active
        .map(|state| AnyState::from(state).name())
        .filter(|name| !name.contains('.'))
        .last()
        .unwrap_or_default()
}
