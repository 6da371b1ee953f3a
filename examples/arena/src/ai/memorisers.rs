//! Layer 3. Memorisers keep what the sensors no longer see.

use serde::{Deserialize, Serialize};
use std::time::Duration;
use walkon::prelude::*;

use super::{Event, geometry};
use crate::world::{Body, Contact, Station, StationKind, Vec2};

statechart! {
    /// Knows where the enemy is, or where it was, or that it has got away.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart EnemyTracker {
        context body: Body<'_>;
        events Event;
        /// How long a last known position is worth going to.
        let memory: Duration = 6s;
        /// The latest echo.
        let enemy: Contact;

        on Echo(enemy) => { self.enemy = *enemy; }
        on EnemySighted => Known;

        state Lost {}

        state Known {
            entry { emit!(EnemyAt(self.enemy)); }
            on Echo(enemy) => { self.enemy = *enemy; emit!(EnemyAt(*enemy)); }

            state OnOneRadar { on EnemySighted => OnBothRadars; on EnemyOutOfSight => Unsure; }
            state OnBothRadars { on EnemyOutOfSight => OnOneRadar; }
        }

        state Unsure {
            entry { emit!(EnemyUnsure(self.enemy.position)); }
            after self.memory => Lost { emit!(EnemyLost); }
            when geometry::is_at(body.tank(), self.enemy.position) => Lost { emit!(EnemyLost); }
        }
    }

    /// Remembers every station of one kind that it has seen, and which is nearest.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart StationTracker {
        context body: Body<'_>;
        events Event;
        /// The kind that it cares about.
        let kind: StationKind = StationKind::Fuel;
        /// Where it has seen them.
        let seen: Vec<Vec2>;

        on StationSighted(Station { kind, position }) if *kind == self.kind && !self.seen.contains(position)
            => Known { self.seen.push(*position); }

        state NoneKnown {}

        state Known {
            let nearest: Vec2 = geometry::nearest(body.tank(), &self.seen);
            entry { emit!(NearestStation(Station { kind: self.kind, position: self.nearest })); }
            every 1s if geometry::nearest(body.tank(), &self.seen) != self.nearest => Known;
        }
    }
}
