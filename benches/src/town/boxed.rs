//! As a list of boxed components, the usual way to vary what an NPC is made of.

use super::{Blueprint, Resident, Scene};

trait Component {
    /// Returns how many alarms it raised.
    fn tick(&mut self, _: &mut Scene, _milliseconds: u32) -> u32 {
        0
    }

    fn alarm(&mut self, _: &mut Scene) {}
}

struct Cycle {
    first: u8,
    length: u8,
    state: u8,
}

impl Cycle {
    fn advance(&mut self, scene: &mut Scene) {
        self.state = if self.state + 1 == self.length { 0 } else { self.state + 1 };
        scene.enter(self.first + self.state);
    }
}

impl Component for Cycle {
    fn alarm(&mut self, scene: &mut Scene) {
        self.advance(scene);
    }
}

struct Timed {
    cycle: Cycle,
    period: i32,
    left: i32,
    raises_alarm: bool,
}

impl Component for Timed {
    fn tick(&mut self, scene: &mut Scene, milliseconds: u32) -> u32 {
        let mut alarms = 0;
        self.left -= milliseconds as i32;
        while self.left <= 0 {
            self.left += self.period;
            self.cycle.advance(scene);
            alarms += u32::from(self.raises_alarm && self.cycle.state == 0);
        }
        alarms
    }
}

struct Sense {
    is_restless: bool,
    is_watching: bool,
}

impl Component for Sense {
    fn tick(&mut self, scene: &mut Scene, _: u32) -> u32 {
        if if self.is_watching { scene.is_clear() } else { self.is_restless && scene.is_odd() } {
            self.is_watching = !self.is_watching;
            scene.enter(9 + u8::from(self.is_watching));
        }
        0
    }

    fn alarm(&mut self, scene: &mut Scene) {
        if !std::mem::replace(&mut self.is_watching, true) {
            scene.enter(10);
        }
        self.tick(scene, 0);
    }
}

pub(super) struct Npc {
    _params: [f32; 12],
    components: Vec<Box<dyn Component>>,
}

impl Npc {
    pub(super) fn new(blueprint: Blueprint, senses: bool, is_restless: bool) -> Self {
        let timed = |first, length, period: u16, raises_alarm| -> Box<dyn Component> {
            Box::new(Timed {
                cycle: Cycle { first, length, state: 0 },
                period: period.into(),
                left: period.into(),
                raises_alarm,
            })
        };
        let (first, length) = if blueprint.is_short { (4, 2) } else { (1, 3) };
        let mut components = vec![
            timed(first, length, blueprint.move_period, false),
            timed(6, 3, blueprint.need_period, true),
        ];
        if senses {
            components.push(Box::new(Sense { is_restless, is_watching: false }));
        }
        for (first, _) in (11..).step_by(3).zip(blueprint.extras).filter(|&(_, is_present)| is_present) {
            components.push(Box::new(Cycle { first, length: 3, state: 0 }));
        }
        Self { _params: blueprint.params, components }
    }
}

impl Resident for Npc {
    fn tick(&mut self, scene: &mut Scene, milliseconds: u32) {
        for index in 0..self.components.len() {
            for _ in 0..self.components[index].tick(scene, milliseconds) {
                self.components.iter_mut().for_each(|component| component.alarm(scene));
            }
        }
    }
}
