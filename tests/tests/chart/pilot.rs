//! One chart that uses most of the language.

use core::time::Duration;

use walkon::prelude::*;

use crate::log::{Log, active, ms};

pub enum Event {
    Sighted { id: u32, distance: f32 },
    Lost,
    Hit(u32),
    InRange,
    Shoot,
    FuelLow,
    FuelFull,
}

pub struct Body<'a, 'b> {
    armour: u32,
    log: &'a mut &'b mut Log,
}

impl Body<'_, '_> {
    fn hurt(&mut self, damage: u32) {
        self.armour = self.armour.saturating_sub(damage);
    }
    fn wander(&mut self, dt: Duration) {
        self.log.say(format!("wander:{dt:?}"));
    }
    fn lock(&mut self, id: u32) {
        self.log.say(format!("lock:{id}"));
    }
    fn replan(&mut self) {
        self.log.say("replan");
    }
    fn click(&mut self) {
        self.log.say("click");
    }
}

statechart! {
    /// Decides what the tank wants.
    #[derive(Clone, Debug, PartialEq)]
    pub chart Pilot {
        context body: Body<'_, '_>;
        events Event;
        let reload: Duration = 2s;

        on Hit(damage) => { body.hurt(*damage); }
        when body.armour == 0 => Wrecked;

        state Fuelled {
            deep history Resume => Exploring;
            on FuelLow => Refuelling;

            state Exploring {
                during(dt) { body.wander(dt); }
                after 5s..9s => one_of { 3 => Exploring, 1 => Resting };
                on Sighted { id, distance } if *distance < 30.0 => Attacking { body.lock(*id); }
            }
            state Resting { after 1500ms => Exploring; }
            parallel Attacking {
                on Lost => Exploring;
                state Legs { every 250ms => { body.replan(); } }
                state Gun {
                    let shots: u8 = 0;
                    state Ready { on InRange if self.shots < 6 => Reloading { emit!(Shoot); } }
                    state Reloading {
                        entry { self.shots += 1; }
                        exit { body.click(); }
                        after self.reload => Ready;
                    }
                }
            }
        }
        state Refuelling { on FuelFull => Resume; }
        final Wrecked {}
    }
}

const NEAR: Event = Event::Sighted { id: 7, distance: 10.0 };

#[test]
fn a_tank_explores_fights_refuels_and_is_wrecked() -> Result<(), walkon::StepError> {
    let body = &mut Body { armour: 10, log: &mut &mut Log::default() };
    let mut pilot = Pilot::new();
    assert_eq!((pilot.state(), pilot.active().count()), (None, 0));
    pilot.start(body)?;
    pilot.dispatch(body, &Event::Lost)?;
    pilot.dispatch(body, &Event::Sighted { id: 1, distance: 30.0 })?;
    pilot.tick(body, ms(16))?;
    assert!(pilot.is_in(PilotStateId::Fuelled));
    assert_eq!(pilot.state(), Some(PilotState::Fuelled(PilotFuelledState::Exploring)));

    let mut emitted = Vec::new();
    pilot.dispatch(body, &NEAR)?;
    pilot.dispatch_with(body, &Event::InRange, &mut emitted)?;
    assert!(matches!(emitted[..], [Event::Shoot]));
    pilot.tick(body, ms(600))?;
    pilot.dispatch(body, &Event::FuelLow)?;
    assert_eq!(body.log.take(), "wander:16ms lock:7 replan replan click");
    assert_eq!(pilot.next_deadline(), None);

    pilot.dispatch(body, &Event::FuelFull)?;
    assert_eq!(active!(pilot), "Fuelled Attacking Legs Gun Reloading");
    let attacking = PilotAttackingState { gun: PilotGunState::Reloading };
    assert_eq!(pilot.state(), Some(PilotState::Fuelled(PilotFuelledState::Attacking(attacking))));

    pilot.dispatch(body, &Event::Hit(9))?;
    assert!(!pilot.is_finished());
    pilot.dispatch(body, &Event::Hit(1))?;
    assert!(pilot.is_finished());
    assert_eq!((active!(pilot), body.log.take()), ("Wrecked".into(), "click".into()));
    Ok(())
}

#[test]
fn the_gun_fires_six_shots_at_the_rate_it_was_given() -> Result<(), walkon::StepError> {
    let body = &mut Body { armour: 10, log: &mut &mut Log::default() };
    let mut pilot = Pilot::with(PilotData { reload: ms(20) });
    pilot.dispatch(body, &NEAR)?;
    let mut shot_at = Vec::new();
    for frame in 0..20 {
        pilot.dispatch_with(body, &Event::InRange, &mut |_| shot_at.push(frame))?;
        pilot.tick(body, ms(10))?;
    }
    assert_eq!(shot_at, [0, 2, 4, 6, 8, 10]);
    Ok(())
}

#[test]
fn state_ids_describe_the_tree() {
    let leaves = PilotStateId::ALL.iter().filter(|state| state.is_leaf());
    assert_eq!(
        Vec::from_iter(leaves.map(|state| state.name())),
        ["Exploring", "Resting", "Legs", "Ready", "Reloading", "Refuelling", "Wrecked"]
    );
    assert_eq!(PilotStateId::Ready.parent(), Some(PilotStateId::Gun));
    assert_eq!(PilotStateId::Fuelled.parent(), None);
}

#[test]
fn a_clone_is_equal_until_one_of_them_moves() {
    let body = &mut Body { armour: 10, log: &mut &mut Log::default() };
    let mut pilot = Pilot::new().seeded(3);
    pilot.start(body).unwrap();
    let mut twin = std::thread::spawn({
        let twin = pilot.clone();
        move || twin
    })
    .join()
    .unwrap();
    pilot.tick(body, ms(60_000)).unwrap();
    assert_ne!(pilot, twin);
    twin.tick(body, ms(60_000)).unwrap();
    assert_eq!(pilot, twin);
}
