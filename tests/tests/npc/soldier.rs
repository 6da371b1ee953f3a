//! A whole NPC made of charts.

use core::time::Duration;

use walkon::{StepErrorKind, prelude::*};

use crate::support::{assert_shares, many};

#[derive(Debug, PartialEq)]
pub enum Event {
    Sighted,
    Noise,
    Advance,
    Retreat,
    Report,
}

pub struct Body<'a, 'b> {
    enemy_distance: &'a f32,
    position: &'b mut f32,
}

statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Eyes {
        context body: Body<'_, '_>;
        events Event;
        let range: f32 = 0.0;
        state Looking { when *body.enemy_distance < self.range => Staring { emit!(Sighted); } }
        state Staring {}
    }

    #[derive(Clone, Debug, PartialEq)]
    pub chart Ears {
        events Event;
        state Listening { on Noise => { emit!(Sighted); } }
    }

    #[derive(Clone, Debug, PartialEq)]
    pub chart Pilot {
        events Event;
        let reload: Duration = 2s;
        state Ready { on Sighted => Reloading { emit!(Advance); } }
        state Reloading { after self.reload => Ready; }
    }

    #[derive(Clone, Debug, PartialEq)]
    pub chart Coward {
        events Event;
        state Nervous { on Sighted => { emit!(Retreat); } }
    }

    #[derive(Clone, Debug, PartialEq)]
    pub chart Legs {
        context body: Body<'_, '_>;
        events Event;
        state Standing { on Advance => Charging; on Retreat => Fleeing; }
        state Charging { during(dt) { *body.position += dt.as_secs_f32(); } }
        state Fleeing { during(dt) { *body.position -= dt.as_secs_f32(); } }
    }

    #[derive(Clone, Debug, PartialEq)]
    pub chart Radio {
        events Event;
        state Waiting { after 1s..3s => Waiting { emit!(Report); } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Temper {
    Calm,
    Rash,
}

fn deviation(weight: f32) -> f32 {
    (75.0 - weight) / 30.0
}

variants! {
    #[derive(Clone, Debug, PartialEq)]
    pub npc Soldier {
        context Body<'_, '_>;
        events Event;

        params {
            fitness: f32 in 0.5 + deviation(weight)..=1.5 + deviation(weight);
            weight: f32 in 60.0..=90.0;
            sight: f32 in 20.0..=60.0 ~ normal(40.0, 8.0);
            grenades: u8 in 0..=3;
            reload: Duration in 1s..=3s;
            left_handed: bool = chance(0.1);
            temper: Temper = one_of { 3 => Temper::Calm, 1 => Temper::Rash };
            armour: f32 = weight * 0.4;
        }
        require fitness > 0.2;

        layer sensors {
            eyes: Eyes { range: sight };
            ears: Ears if chance(0.9);
        }
        layer strategy { pilot: one_of { 7 => Pilot { reload }, 3 => Coward }; }
        layer actuators { legs: Legs; }

        #[weight(8)] variant Regular {}
        #[weight(2)] variant Scout {
            set weight in 60.0..=65.0;
            remove ears;
            replace pilot: Coward;
            add radio: Radio to sensors;
        }
    }
}

/// What the soldier emits in one tick, and where it ends up.
fn tick(soldier: &mut Soldier, enemy_distance: f32, dt: Duration) -> (Vec<Event>, f32) {
    let (mut emitted, mut position) = (Vec::new(), 0.0);
    let mut body = Body { enemy_distance: &enemy_distance, position: &mut position };
    soldier.tick_with(&mut body, dt, &mut emitted).unwrap();
    (emitted, position)
}

#[test]
fn an_army_has_the_declared_configurations() {
    let army = many::<Soldier>(1, 10_000);
    let configuration = |soldier: &Soldier| {
        let is_coward = matches!(soldier.pilot(), SoldierPilot::Coward(_));
        match (soldier.variant(), is_coward, soldier.ears().is_some(), soldier.radio().is_some()) {
            (SoldierVariant::Regular, _, has_ears, false) => {
                2 * usize::from(is_coward) + usize::from(has_ears)
            }
            (SoldierVariant::Scout, true, false, true) => 4,
            impossible => panic!("{impossible:?}"),
        }
    };
    assert_shares(army.iter().map(configuration), &[5.6, 50.4, 2.4, 21.6, 20.0]);
    assert!(army.iter().all(|soldier| soldier.params().fitness > 0.2));
    assert!(army.iter().all(|soldier| soldier.eyes().data().range == soldier.params().sight));
}

#[test]
fn what_a_sensor_sees_moves_an_actuator_in_the_same_tick() {
    let half = Duration::from_millis(500);
    for mut soldier in many::<Soldier>(2, 50) {
        let sight = soldier.params().sight;
        assert_eq!(tick(&mut soldier, sight + 1.0, Duration::ZERO), (vec![], 0.0));
        let expected = match soldier.pilot() {
            SoldierPilot::Pilot(_) => (vec![Event::Sighted, Event::Advance], 0.5),
            SoldierPilot::Coward(_) => (vec![Event::Sighted, Event::Retreat], -0.5),
        };
        assert_eq!(tick(&mut soldier, sight - 1.0, half), expected);
        if let SoldierPilot::Pilot(_) = soldier.pilot() {
            assert_eq!(soldier.next_deadline(), Some(soldier.params().reload));
        }
    }
}

#[test]
fn random_timers_follow_the_npc_and_not_the_frame_rate() {
    let after_a_minute = |index, ticks: u32| {
        let mut scout = Soldier::spawn_as(SoldierVariant::Scout, 3, index).unwrap();
        let dt = Duration::from_mins(1) / ticks;
        let reports: usize = (0..ticks).map(|_| tick(&mut scout, 100.0, dt).0.len()).sum();
        (reports, scout.next_deadline())
    };
    assert_eq!(after_a_minute(0, 1), after_a_minute(0, 6000));
    assert_ne!(after_a_minute(0, 1), after_a_minute(1, 1));
}

#[test]
fn spawning_dispatching_and_ticking_allocate_nothing() {
    let mut emitted = 0;
    let allocations = allocation_counter::measure(|| {
        let mut host = |_| emitted += 1;
        let mut body = Body { enemy_distance: &30.0, position: &mut 0.0 };
        let from_genes = Soldier::from_genes(&Soldier::genes(4, 0).unwrap());
        for soldier in Soldier::population(4).take(100).chain([from_genes]) {
            let mut soldier = soldier.unwrap();
            soldier.dispatch_with(&mut body, &Event::Noise, &mut host).unwrap();
            soldier.tick_with(&mut body, Duration::from_secs(10), &mut host).unwrap();
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(emitted > 200);
}

statechart! {
    chart Dither {
        context torn: bool;
        state Stay { when *torn => Go; }
        state Go { when *torn => Stay; }
    }

    chart Fuse {
        state Burning { after 1s => Spent; }
        final Spent {}
    }
}

variants! {
    npc Waverer {
        context bool;
        events Event;
        components { mind: Dither; fuse: Fuse; }
    }
}

#[test]
fn a_charts_error_names_its_slot_and_the_others_still_start() {
    let mut npc = Waverer::spawn(0, 0).unwrap();
    let error = npc.start(&mut true).unwrap_err();
    assert_eq!(error.kind(), StepErrorKind::EndlessLoop);
    assert_eq!((error.npc(), error.slot(), error.machine()), (Some("Waverer"), Some("mind"), "Dither"));

    assert_eq!(npc.next_deadline(), Some(Duration::from_secs(1)));
    npc.tick(&mut false, Duration::from_secs(1)).unwrap();
    assert!(npc.fuse().is_finished() && !npc.is_finished());
}
