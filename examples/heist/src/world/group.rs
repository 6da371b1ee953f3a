//! NPCs of one kind, with their bodies.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use walkon::crowd::{Key, Outcome};
use walkon::save::Lenient;
use walkon::{Crowd, Pace, prelude::*};
use walkon_live::Probe;

use super::{Body, Cx, FRAME, Town, paths::Paths};
use crate::charts::Event;

/// A crowd, and what its members' contexts are made from. `C` differs only while an earlier build's save is read.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "C: Serialize", deserialize = "C: Deserialize<'de>"))]
pub struct Group<T: Machine, C = Crowd<T>> {
    /// The machines.
    pub crowd: C,
    /// In the order of their keys.
    pub bodies: Vec<(Key, Body)>,
    /// Shows the crowd to the workbench, once the game is [linked](super::Game::link).
    #[serde(skip)]
    pub probe: Probe<T>,
    paths: Paths,
}

impl<T: Machine<Event = Event> + for<'a> Step<Cx<'a>> + 'static> Group<T> {
    pub(super) fn new(members: impl IntoIterator<Item = (T, Body)>) -> Self {
        let mut crowd = Crowd::new();
        let bodies = members.into_iter().map(|(member, body)| (crowd.insert(member), body)).collect();
        Self { crowd, bodies, probe: Probe::default(), paths: Paths::default() }
    }

    /// Each member, and where it is.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &T, Vec2)> {
        self.crowd.iter().map(|(key, member)| (key, member, self.bodies[key.index()].1.at))
    }

    pub(super) fn tick(&mut self, town: &mut Town, news: &mut Outcome<Event>) {
        for (key, answer) in self.paths.answer() {
            self.tell(key, answer, town, news);
        }
        self.crowd.tick(FRAME, news, |me, turn| {
            let mut cx = Cx { me, body: &mut self.bodies[me.index()].1, town, paths: &mut self.paths };
            self.probe.play(me, turn, &mut cx)
        });
    }

    pub(super) fn serve(&mut self, town: &mut Town, news: &mut Outcome<Event>) {
        self.probe.serve(&mut self.crowd, news, |me, visit| {
            visit.play(&mut Cx { me, body: &mut self.bodies[me.index()].1, town, paths: &mut self.paths })
        });
    }

    pub(super) fn tell(&mut self, me: Key, event: Event, town: &mut Town, news: &mut Outcome<Event>) {
        let mut cx = Cx { me, body: &mut self.bodies[me.index()].1, town, paths: &mut self.paths };
        self.probe.dispatch(&mut self.crowd, me, &mut cx, &event, news);
    }

    /// Tells those who are within 25 metres of `at`.
    pub(super) fn tell_near(&mut self, at: Vec2, event: Event, town: &mut Town, news: &mut Outcome<Event>) {
        for index in 0..self.bodies.len() {
            let (key, body) = &self.bodies[index];
            if body.at.distance(at) < 25.0 {
                self.tell(*key, event, town, news);
            }
        }
    }

    pub(super) fn set_paces(&mut self, pace: impl Fn(Key, Vec2) -> Pace) {
        for (key, body) in &self.bodies {
            self.crowd.set_pace(*key, pace(*key, body.at));
        }
    }
}

impl<T: Machine + for<'a> Step<Cx<'a>>> Group<T, Lenient<Crowd<T>>> {
    /// Has each member take the places that its states hold. One whose place is gone goes on without it.
    pub(super) fn reclaim(self, town: &mut Town) -> Group<T> {
        let Self { crowd, mut bodies, probe, mut paths } = self;
        let mut crowd = crowd.into_inner();
        for (me, body) in &mut bodies {
            if let Some(member) = crowd.get_mut(*me) {
                member.reclaim(&mut Cx { me: *me, body, town, paths: &mut paths });
            }
        }
        Group { crowd, bodies, probe, paths }
    }
}
