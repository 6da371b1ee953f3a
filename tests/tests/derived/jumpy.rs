//! A full derived chart, whose base is in another module: traces, saves and drawn switches.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::trace::active;
use base::Pilot;

pub enum Event {
    Sighted { id: u32, distance: f32 },
    Lost,
    InRange,
    FuelFull,
}

pub struct Body<'a, 'b> {
    log: &'a mut Vec<&'b str>,
}

mod base {
    use super::{Body, Deserialize, Duration, Event, Serialize};

    fn word() -> &'static str {
        "base"
    }

    walkon::statechart! {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub chart Pilot {
            context body: Body<'_, '_>;
            events Event;
            let reload: Duration = 2s;

            state Fuelled {
                deep history Resume => Exploring;
                state Exploring {
                    after 5s..9s => one_of { 3 => Exploring, 1 => Resting };
                    on Sighted { id, distance } if *id > 0 && *distance < 30.0 => Attacking {
                        body.log.push(word());
                    }
                }
                state Resting { after 1500ms => Refuelling; }
                parallel Attacking {
                    on Lost => Exploring;
                    state Legs {}
                    state Gun {
                        let shots: u8 = 0;
                        state Ready { on InRange if self.shots < 1 => Reloading; }
                        state Reloading { entry { self.shots += 1; } after self.reload => Ready; }
                    }
                }
            }
            state Refuelling { on FuelFull => Resume; }
        }
    }
}

fn word() -> &'static str {
    "derived"
}

statechart! {
    pub chart Jumpy from Pilot {
        context body: Body<'_, '_>;
        events Event;
        remove state Resting;
        add to Exploring { on Lost => Refuelling; }
        reset Attacking every 4s;
        maybe forgetful: reset Fuelled every 30s;
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Jumpier from Jumpy {
        context body: Body<'_, '_>;
        set reload = 3s;
        maybe loud: add to Reloading { entry { body.log.push(word()); } }
        apply walkon::rules::Hesitate(delay: 1s, From: Exploring, To: Refuelling) as switches;
    }
}

variants! {
    npc Tank {
        context Body<'_, '_>;
        events Event;
        components { pilot: Jumpy { forgetful: chance(0.2) }; }
    }
}

const SIGHTED: Event = Event::Sighted { id: 1, distance: 1.0 };

fn play<'b, M: for<'a> Step<Body<'a, 'b>, Event = Event>>(
    chart: &mut M,
    events: &[Event],
    seconds: u64,
) -> Vec<&'b str> {
    let mut log = Vec::new();
    let mut body = Body { log: &mut log };
    events.iter().for_each(|event| chart.dispatch(&mut body, event).unwrap());
    chart.tick(&mut body, Duration::from_secs(seconds)).unwrap();
    log
}

#[test]
fn the_edits_take_effect() {
    assert!(JumpyStateId::ALL.iter().all(|state| state.name() != "Resting"));
    let mut jumpy = Jumpy::new();
    play(&mut jumpy, &[Event::Lost], 0);
    assert_eq!(active!(jumpy), "Refuelling");
    play(&mut jumpy, &[Event::FuelFull, SIGHTED, Event::InRange], 3);
    play(&mut jumpy, &[Event::InRange], 1);
    assert_eq!(active!(jumpy), "Fuelled Attacking Legs Gun Ready");
    play(&mut jumpy, &[Event::InRange], 0);
    assert!(jumpy.is_in(JumpyStateId::Reloading), "the reset made `shots` anew");
}

#[test]
fn each_action_calls_the_function_beside_it() {
    let mut chart = Jumpier::with(JumpierData { loud: true, ..Default::default() });
    assert_eq!(play(&mut chart, &[SIGHTED, Event::InRange], 0), ["base", "derived"]);
    assert_eq!(chart.next_deadline(), Some(Duration::from_secs(3)));
}

#[test]
fn a_seed_picks_the_switch() {
    let mut forgetful = 0;
    for tank in Tank::population(1).take(1000) {
        let mut tank = tank.unwrap();
        play(&mut tank, &[SIGHTED], 30);
        assert_eq!(tank.pilot().is_in(JumpyStateId::Exploring), tank.pilot().data().forgetful);
        forgetful += u32::from(tank.pilot().data().forgetful);
    }
    assert!((160..240).contains(&forgetful), "{forgetful}");
}

#[test]
fn a_save_keeps_switches_new_states_and_timers() {
    let data = JumpierData { forgetful: true, hesitate_exploring_lost: true, ..Default::default() };
    let mut chart = Jumpier::with(data);
    let script =
        [(Event::Lost, 0), (Event::InRange, 1), (Event::FuelFull, 0), (SIGHTED, 1), (Event::InRange, 1)];
    let mut seen = Vec::new();
    for (event, seconds) in script {
        play(&mut chart, &[event], seconds);
        let json: Jumpier = serde_json::from_str(&serde_json::to_string(&chart).unwrap()).unwrap();
        let binary: Jumpier = postcard::from_bytes(&postcard::to_allocvec(&chart).unwrap()).unwrap();
        assert_eq!((&json, &binary), (&chart, &chart));
        seen.push(json.active().last().unwrap().name());
    }
    let hesitating = "ExploringLostHesitating";
    assert_eq!(seen, [hesitating, "Refuelling", hesitating, "Refuelling", "Refuelling"]);
}

#[test]
fn a_save_of_the_base_loads_into_the_derived_chart() {
    let mut pilot = Pilot::new();
    play(&mut pilot, &[SIGHTED, Event::InRange], 1);
    let loaded: Jumpier = serde_json::from_str(&serde_json::to_string(&pilot).unwrap()).unwrap();
    assert_eq!(active!(loaded), "Fuelled Attacking Legs Gun Reloading");
    assert_eq!((loaded.next_deadline(), loaded.data().loud), (Some(Duration::from_secs(1)), false));
}
