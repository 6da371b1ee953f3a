//! Through `statechart!` and `variants!`.

use core::time::Duration;

use walkon::Crowd;
use walkon::crowd::Outcome;
use walkon::prelude::*;

use super::{Blueprint, Resident, Scene, TICK, Town};

/// What the components tell each other.
pub enum Event {
    /// Need has wrapped.
    Alarm,
}

fn millis(count: impl Into<u64>) -> Duration {
    Duration::from_millis(count.into())
}

statechart! {
    #[derive(Clone)]
    pub chart Walk {
        context scene: Scene;
        events Event;
        let period: u16 = 1000;
        state S0 { entry { scene.enter(1); } after millis(self.period) => S1; }
        state S1 { entry { scene.enter(2); } after millis(self.period) => S2; }
        state S2 { entry { scene.enter(3); } after millis(self.period) => S0; }
    }

    #[derive(Clone)]
    pub chart Hop {
        context scene: Scene;
        events Event;
        let period: u16 = 1000;
        state S0 { entry { scene.enter(4); } after millis(self.period) => S1; }
        state S1 { entry { scene.enter(5); } after millis(self.period) => S0; }
    }

    #[derive(Clone)]
    pub chart Need {
        context scene: Scene;
        events Event;
        let period: u16 = 1000;
        state S0 { entry { scene.enter(6); } after millis(self.period) => S1; }
        state S1 { entry { scene.enter(7); } after millis(self.period) => S2; }
        state S2 { entry { scene.enter(8); } after millis(self.period) => S0 { emit!(Alarm); } }
    }

    #[derive(Clone)]
    pub chart Extra<const FIRST: u8> {
        context scene: Scene;
        events Event;
        state S0 { entry { scene.enter(FIRST); } on Alarm => S1; }
        state S1 { entry { scene.enter(FIRST + 1); } on Alarm => S2; }
        state S2 { entry { scene.enter(FIRST + 2); } on Alarm => S0; }
    }

    #[derive(Clone)]
    pub chart Sense {
        context scene: Scene;
        events Event;
        state Calm { entry { scene.enter(9); } on Alarm => Watch; }
        state Watch { entry { scene.enter(10); } when scene.is_clear() => Calm; }
    }

    #[derive(Clone)]
    pub chart Jittery from Sense {
        context scene: Scene;
        add to Calm { when scene.is_odd() => Watch; }
    }
}

pub(super) trait Citizen: Npc<Event = Event> + Step<Scene> + 'static {
    fn blueprint(&self) -> Blueprint;
}

macro_rules! citizen {
    ($name:ident, $movement:ident, $($sense:tt)*) => {
        variants! {
            #[derive(Clone)]
            pub npc $name {
                context Scene;
                events Event;
                params {
                    p0: f32 in 0.0..1.0; p1: f32 in 0.0..1.0; p2: f32 in 0.0..1.0; p3: f32 in 0.0..1.0;
                    p4: f32 in 0.0..1.0; p5: f32 in 0.0..1.0; p6: f32 in 0.0..1.0; p7: f32 in 0.0..1.0;
                    p8: f32 in 0.0..1.0; p9: f32 in 0.0..1.0; p10: f32 in 0.0..1.0; p11: f32 in 0.0..1.0;
                }
                components {
                    movement: one_of { 3 => Walk { period in 1000..=3000 }, 1 => Hop { period in 1000..=3000 } };
                    need: Need { period in 1000..=3000 };
                    $($sense)*
                    a: Extra<11> if chance(0.75);
                    b: Extra<14> if chance(0.75);
                    c: Extra<17> if chance(0.75);
                    d: Extra<20> if chance(0.75);
                    e: Extra<23> if chance(0.75);
                }
            }
        }

        impl Citizen for $name {
            fn blueprint(&self) -> Blueprint {
                let p = self.params();
                let (move_period, is_short) = match self.movement() {
                    $movement::Walk(walk) => (walk.data().period, false),
                    $movement::Hop(hop) => (hop.data().period, true),
                };
                Blueprint {
                    params: [p.p0, p.p1, p.p2, p.p3, p.p4, p.p5, p.p6, p.p7, p.p8, p.p9, p.p10, p.p11],
                    move_period,
                    need_period: self.need().data().period,
                    is_short,
                    extras: [
                        self.a().is_some(), self.b().is_some(), self.c().is_some(),
                        self.d().is_some(), self.e().is_some(),
                    ],
                }
            }
        }
    };
}

citizen!(Deaf, DeafMovement,);
citizen!(Wary, WaryMovement, sense: Sense;);
citizen!(Restless, RestlessMovement, sense: Jittery;);

impl<N: Step<Scene> + 'static> Resident for N {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene, milliseconds: u32) {
        Step::tick(self, scene, millis(milliseconds)).expect("no limit is reached");
    }
}

/// The same crowd, polling four times a second.
pub(super) fn paced<N: Citizen>(mut crowd: Crowd<N>) -> Crowd<N> {
    for key in crowd.iter().map(|(key, _)| key).collect::<Vec<_>>() {
        crowd.set_pace(key, walkon::Pace::every(millis(250_u32)));
    }
    crowd
}

impl<N: Step<Scene> + 'static> Town for Crowd<N> {
    #[inline(never)]
    fn tick(&mut self, scene: &mut Scene) {
        let mut outcome = Outcome::new();
        Crowd::tick(self, millis(TICK), &mut outcome, |key, turn| {
            scene.npc = key.index() as u32;
            turn.play(scene)
        });
        assert!(outcome.errors.is_empty());
    }
}
