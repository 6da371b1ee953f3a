//! The same calls on a member of a crowd, which may be asleep when its chart is reloaded.

use serde_json::json;
use walkon::Crowd;
use walkon::crowd::{Key, Outcome};

use crate::observe::{self, Call, Observation, standing};
use crate::world::{Subject, World};

pub struct Member<M> {
    crowd: Crowd<M>,
    key: Key,
}

impl<M: Subject> Member<M> {
    pub fn new(machine: M) -> Self {
        let mut crowd = Crowd::new();
        Self { key: crowd.insert(machine), crowd }
    }

    /// The parts that a crowd shows without a host.
    pub fn observe(&mut self, world: &mut World, call: &Call) -> Observation {
        let mut outcome = Outcome::new();
        match call {
            Call::Tick(dt) => self.crowd.tick(*dt, &mut outcome, |_, turn| turn.play(world)),
            Call::Dispatch(events) if events.len() == 1 => {
                self.crowd.broadcast(&events[0], &mut outcome, |_, turn| turn.play(world));
            }
            _ => return observe::observe(self.crowd.get_mut(self.key).expect("it stays"), world, call),
        }
        let mut seen = vec![
            ("emitted", outcome.emitted.iter().map(|(_, event)| json!(event)).collect()),
            ("error", observe::error(outcome.errors.first().map(|(_, error)| error))),
        ];
        // Only a copy is woken.
        seen.extend(standing(&self.crowd.clone().remove(self.key).expect("it stays"), world));
        seen
    }
}
