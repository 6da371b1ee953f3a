//! Components, hand-written machines and members of a crowd.

use walkon::crowd::Outcome;
use walkon::prelude::*;
use walkon::status::Reading;
use walkon::{Crowd, Nanos};

use super::assert_shows;
use crate::log::ms;
use crate::support::Event::{self, *};

#[derive(Default)]
pub struct Fuse;

impl Machine for Fuse {
    type Event = Event;
    type Data = Self;

    fn data(&self) -> &Self {
        self
    }

    fn data_mut(&mut self) -> &mut Self {
        self
    }

    fn time_left(&self) -> Nanos {
        ms(60_000).into()
    }
}

impl Step<bool> for Fuse {}

statechart! {
    chart Eyes { state Open { after 10s => Shut; } state Shut {} }
    chart Brain {
        context is_night: bool;
        events Event;
        state Up { when *is_night => Down; }
        state Down {}
    }
    chart Archer {
        events Event;
        state Shooting { cooldown 8s; on E => Hiding { send!(G, 6s); } }
        select Hiding {
            on F => Shooting;
            on E => reconsider;
            margin self.elapsed().as_secs_f32();
            state Crouching { on Job(_) => succeed; }
        }
    }
}

variants! {
    npc Guard {
        context bool;
        events Event;
        components { eyes: Eyes; brain: Brain; fuse: Fuse; }
    }
    npc Sniper {
        events Event;
        components { eyes: Eyes; arms: Archer; }
    }
}

#[test]
fn an_npc_shows_each_component() {
    let mut guard = Guard::spawn(1, 0).unwrap();
    guard.tick(&mut false, ms(1000)).unwrap();
    let status = guard.status(&true);
    assert_shows(
        &status,
        &[
            "eyes: Eyes",
            "  Open",
            "    after 10s => Shut [9s left]",
            "brain: Brain",
            "  Up",
            "    when *is_night => Down [true]",
            "fuse: Fuse",
            "  next timer [1min left]",
        ],
    );
    assert!(status.state("brain.Up").is_some() && status.state("eyes.Up").is_none());
}

#[test]
fn a_sleeping_member_of_a_crowd_is_up_to_date() {
    let (mut alone, mut crowd, outcome) = (Sniper::spawn(1, 0).unwrap(), Crowd::new(), &mut Outcome::new());
    alone.dispatch(&mut (), &E).unwrap();
    let key = crowd.insert(Sniper::spawn(1, 0).unwrap());
    crowd.dispatch(key, &mut (), &E, outcome);
    let mut turns = 0;
    for _ in 0..12 {
        alone.tick(&mut (), ms(1000)).unwrap();
        crowd.tick(ms(1000), outcome, |_, turn| {
            turns += 1;
            turn.play(&mut ())
        });
        assert_eq!(crowd.status(key, &()), Some(alone.status(&())));
    }
    let status = crowd.status(key, &()).unwrap();
    let hiding = status.state("Hiding").unwrap();
    assert_eq!((hiding.elapsed, hiding.margin), (Some(ms(12_000)), Some(Reading::Is(12.0))));
    assert!(turns <= 4, "it had {turns} turns");
    crowd.remove(key);
    assert_eq!(crowd.status(key, &()), None);
}

#[test]
fn a_users_own_status_wins() {
    statechart! { chart Lamp { state Lit {} } }
    impl Lamp {
        fn status(&self) -> bool {
            self.is_in(LampStateId::Lit)
        }
    }
    assert!(!Lamp::new().status());
    assert_shows(&Step::status(&Lamp::new(), &()), &["Lamp [not started]"]);
}
