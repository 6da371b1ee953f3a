//! Going on with a night that an earlier build has saved, whose charts may have been different.

use serde::Deserialize;
use walkon::Crowd;
use walkon::save::{Lenient, Misfit};

use super::{Game, Group, Town};
use crate::charts::{boss::Boss, guard::Guard, thief::Thief, townie::Townie};

/// Reads the save of a [`Game`], and repairs the machines that no longer fit.
#[derive(Deserialize)]
pub struct EarlierGame {
    town: Town,
    thief: Group<Thief, Lenient<Crowd<Thief>>>,
    boss: Group<Boss, Lenient<Crowd<Boss>>>,
    guards: Group<Guard, Lenient<Crowd<Guard>>>,
    townsfolk: Group<Townie, Lenient<Crowd<Townie>>>,
}

impl EarlierGame {
    /// The first few of each group.
    pub fn repairs(&self) -> impl Iterator<Item = &Misfit> {
        let Self { thief, boss, guards, townsfolk, .. } = self;
        let groups =
            [thief.crowd.repairs(), boss.crowd.repairs(), guards.crowd.repairs(), townsfolk.crowd.repairs()];
        groups.into_iter().flatten()
    }

    /// A state that is gone would keep its place for ever, so the pools are emptied and everyone claims again.
    #[must_use]
    pub fn resume(self) -> Game {
        let Self { mut town, thief, boss, guards, townsfolk } = self;
        town.release_everyone();
        Game {
            thief: thief.reclaim(&mut town),
            boss: boss.reclaim(&mut town),
            guards: guards.reclaim(&mut town),
            townsfolk: townsfolk.reclaim(&mut town),
            town,
        }
    }
}
