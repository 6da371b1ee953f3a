//! Turns keys into controls: what the executors and actuators are to the AI.

use walkon::prelude::*;

use super::{Event, Key};
use crate::world::Controls;

/// A control that two opposed keys move.
#[derive(Clone, Copy, Debug, Default)]
pub enum Axis {
    #[default]
    Throttle,
    Hull,
    Turret,
}

impl Axis {
    fn negative(self) -> Key {
        match self {
            Self::Throttle => Key::Back,
            Self::Hull => Key::HullLeft,
            Self::Turret => Key::TurretLeft,
        }
    }

    fn positive(self) -> Key {
        match self {
            Self::Throttle => Key::Forward,
            Self::Hull => Key::HullRight,
            Self::Turret => Key::TurretRight,
        }
    }

    fn set(self, controls: &mut Controls, value: f32) {
        match self {
            Self::Throttle => controls.throttle = value,
            Self::Hull => controls.hull_turn = value,
            Self::Turret => controls.turret_turn = value,
        }
    }
}

statechart! {
    /// Two opposed keys. Held together they cancel out, and the one that stays down takes over.
    #[derive(Clone, Debug)]
    pub chart KeyPair {
        context controls: Controls;
        events Event;
        let axis: Axis;

        on FocusLost => Neither;

        state Neither {
            entry { self.axis.set(controls, 0.0); }
            on Pressed(key) if *key == self.axis.negative() => Negative;
            on Pressed(key) if *key == self.axis.positive() => Positive;
        }
        state Negative {
            entry { self.axis.set(controls, -1.0); }
            on Released(key) if *key == self.axis.negative() => Neither;
            on Pressed(key) if *key == self.axis.positive() => Both;
        }
        state Positive {
            entry { self.axis.set(controls, 1.0); }
            on Released(key) if *key == self.axis.positive() => Neither;
            on Pressed(key) if *key == self.axis.negative() => Both;
        }
        state Both {
            entry { self.axis.set(controls, 0.0); }
            on Released(key) if *key == self.axis.negative() => Positive;
            on Released(key) if *key == self.axis.positive() => Negative;
        }
    }

    /// The fire key. A tap that falls between two ticks still fires.
    #[derive(Clone, Debug)]
    pub chart Trigger {
        context controls: Controls;
        events Event;

        on FocusLost => Safe;

        state Safe { on Pressed(Key::Fire) => Firing; }
        state Firing {
            entry { controls.fire = true; }
            exit { controls.fire = false; }
            on Pressed(Key::Fire) => Pulled;

            state Pulled {
                on Advance => Held;
                on Released(Key::Fire) => Tapped;
            }
            state Held { on Released(Key::Fire) => Safe; }
            state Tapped { on Advance => Safe; }
        }
    }
}

variants! {
    /// The driver at the keyboard.
    #[derive(Clone, Debug)]
    pub npc Player {
        context Controls;
        events Event;
        inputs Pressed, Released, FocusLost, Advance;

        layer keys {
            throttle: KeyPair { axis: Axis::Throttle };
            hull: KeyPair { axis: Axis::Hull };
            turret: KeyPair { axis: Axis::Turret };
            trigger: Trigger;
        }
    }
}
