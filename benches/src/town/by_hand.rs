//! By hand: integer deadlines in milliseconds, and a dense array of wake times.

use std::hint::black_box;

use super::{Blueprint, Resident, Scene, TICK, Town};

const ABSENT: u8 = 3;

pub(super) struct Npc<const SENSES: bool, const RESTLESS: bool> {
    _params: [f32; 12],
    /// Its own clock, which the schedule sets instead.
    now: u32,
    deadlines: [u32; 2],
    periods: [u16; 2],
    is_short: bool,
    movement: u8,
    need: u8,
    is_watching: bool,
    extras: [u8; 5],
}

/// Moves on in a cycle of three, with each entry action as code of its own.
#[inline(always)]
fn cycle(state: &mut u8, first: u8, scene: &mut Scene) {
    match *state {
        0 => (*state, ()) = (1, scene.enter(first + 1)),
        1 => (*state, ()) = (2, scene.enter(first + 2)),
        2 => (*state, ()) = (0, scene.enter(first)),
        _ => {}
    }
}

impl<const SENSES: bool, const RESTLESS: bool> Npc<SENSES, RESTLESS> {
    pub(super) fn new(blueprint: Blueprint) -> Self {
        let periods = [blueprint.move_period, blueprint.need_period];
        Self {
            _params: blueprint.params,
            now: 0,
            deadlines: periods.map(u32::from),
            periods,
            is_short: blueprint.is_short,
            movement: 0,
            need: 0,
            is_watching: false,
            extras: blueprint.extras.map(|is_present| if is_present { 0 } else { ABSENT }),
        }
    }

    /// Returns when it next needs a step, or 0 for every tick.
    #[inline(always)]
    fn step(&mut self, scene: &mut Scene, now: u32) -> u32 {
        if self.deadlines[0].min(self.deadlines[1]) <= now {
            self.fire(scene, now);
        }
        self.poll(scene);
        if RESTLESS || self.is_watching { 0 } else { self.deadlines[0].min(self.deadlines[1]) }
    }

    #[inline(always)]
    fn poll(&mut self, scene: &mut Scene) {
        if SENSES && self.is_watching && scene.is_clear() {
            (self.is_watching, ()) = (false, scene.enter(9));
        } else if RESTLESS && scene.is_odd() && !self.is_watching {
            (self.is_watching, ()) = (true, scene.enter(10));
        }
    }

    fn fire(&mut self, scene: &mut Scene, now: u32) {
        while self.deadlines[0] <= now {
            self.deadlines[0] += u32::from(self.periods[0]);
            match (self.is_short, self.movement) {
                (true, 0) => (self.movement, ()) = (1, scene.enter(5)),
                (true, _) => (self.movement, ()) = (0, scene.enter(4)),
                (false, _) => cycle(&mut self.movement, 1, scene),
            }
        }
        while self.deadlines[1] <= now {
            self.deadlines[1] += u32::from(self.periods[1]);
            cycle(&mut self.need, 6, scene);
            if self.need != 0 {
                continue;
            }
            if SENSES && !self.is_watching {
                (self.is_watching, ()) = (true, scene.enter(10));
            }
            self.poll(scene);
            for (first, extra) in (11..).step_by(3).zip(&mut self.extras) {
                cycle(extra, first, scene);
            }
        }
    }
}

impl<const SENSES: bool, const RESTLESS: bool> Resident for Npc<SENSES, RESTLESS> {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene, milliseconds: u32) {
        self.now += milliseconds;
        self.step(scene, self.now);
    }
}

pub(super) struct Schedule<N> {
    npcs: Vec<N>,
    wake: Vec<u32>,
    now: u32,
}

impl<const SENSES: bool, const RESTLESS: bool> Schedule<Npc<SENSES, RESTLESS>> {
    pub(super) fn new(mut npcs: Vec<Npc<SENSES, RESTLESS>>) -> Self {
        for npc in &mut npcs {
            npc.deadlines = npc.deadlines.map(|deadline| deadline - npc.now);
        }
        Self { wake: vec![0; npcs.len()], npcs, now: 0 }
    }
}

impl<const SENSES: bool, const RESTLESS: bool> Town for Schedule<Npc<SENSES, RESTLESS>> {
    #[inline(never)]
    fn tick(&mut self, scene: &mut Scene) {
        const BATCH: usize = 1024;
        self.now += TICK;
        let now = self.now;
        if RESTLESS {
            for (index, npc) in (0..).zip(&mut self.npcs) {
                scene.npc = index;
                npc.step(scene, now);
            }
            return;
        }
        let mut due = [0_u16; BATCH];
        for (batch, (npcs, wake)) in self.npcs.chunks_mut(BATCH).zip(self.wake.chunks_mut(BATCH)).enumerate()
        {
            let mut count = 0;
            for (offset, &time) in (0..).zip(&*wake) {
                due[count % BATCH] = offset;
                count += usize::from(time <= now);
            }
            let due = due[..count].iter().map(|&offset| usize::from(offset));
            black_box(
                due.clone().fold(0, |sum, at| sum ^ npcs[at].deadlines[0] ^ u32::from(npcs[at].extras[4])),
            );
            for offset in due {
                scene.npc = (batch * BATCH + offset) as u32;
                wake[offset] = npcs[offset].step(scene, now);
            }
        }
    }
}
