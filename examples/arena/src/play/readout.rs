//! What the window shows of a driver's mind.

use walkon::prelude::*;

use super::Player;
use crate::ai::Tank;
use crate::game::Driver;

/// A driver's active states.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readout {
    /// Who drives.
    pub driver: &'static str,
    /// The state that sums up what it is doing.
    pub headline: &'static str,
    /// Its components, in the order of their layers.
    pub rows: Vec<Row>,
    /// Whether it has a hull radar.
    pub has_hull_radar: bool,
    /// Whether it has a turret radar.
    pub has_turret_radar: bool,
}

/// One component of a driver.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The layer that it is in.
    pub layer: &'static str,
    /// Its slot.
    pub component: &'static str,
    /// Its active leaf states. There are none if the slot is empty.
    pub states: Vec<&'static str>,
    /// The tick at which those last changed.
    pub changed: Option<u32>,
}

impl Readout {
    pub(super) fn of(driver: &Driver, player: &Player) -> Self {
        match driver {
            Driver::Ai(tank) => Self::of_ai(tank),
            Driver::Manual => Self { driver: "You", headline: "You", rows: rows(player), ..Self::default() },
            Driver::Random(_) => Self { driver: "Random", headline: "Random", ..Self::default() },
        }
    }

    fn of_ai(tank: &Tank) -> Self {
        let (mut driver, mut headline) = ("", "");
        tank.for_each_active(|state| {
            if state.slot() == Some("pilot") {
                (driver, headline) = (state.chart(), state.name());
            }
        });
        Self {
            driver,
            headline,
            rows: rows(tank),
            has_hull_radar: tank.hull_radar().is_some(),
            has_turret_radar: tank.turret_radar().is_some(),
        }
    }

    /// Replaces this with `next`, noting which rows have changed at `tick`.
    pub(super) fn update(&mut self, mut next: Self, tick: u32) {
        for (row, before) in next.rows.iter_mut().zip(&self.rows) {
            row.changed = if row.states == before.states { before.changed } else { Some(tick) };
        }
        *self = next;
    }
}

fn rows<N: Npc>(npc: &N) -> Vec<Row> {
    let row = |info: &walkon::SlotInfo| Row {
        layer: info.layer().unwrap_or_default(),
        component: info.name(),
        states: Vec::new(),
        changed: None,
    };
    let mut rows: Vec<_> = N::SLOTS.iter().map(row).collect();
    npc.for_each_active(|state| {
        if state.is_leaf()
            && let Some(row) = rows.iter_mut().find(|row| state.slot() == Some(row.component))
        {
            row.states.push(state.name());
        }
    });
    rows
}
