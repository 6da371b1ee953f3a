//! `ends with SLOT;`

use core::mem::take;
use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::crowd::Outcome;
use walkon::{Crowd, Ending, prelude::*};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Shot,
    Died,
    Closed,
}

#[derive(Default)]
pub struct World {
    log: Vec<&'static str>,
    is_poisoned: bool,
}

statechart! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Life {
        context world: World;
        events Event;
        state Alive {
            on Shot => Dead { emit!(Died); }
            when world.is_poisoned => Dead;
            after 10s => Retired;
        }
        failure Dead {}
        final Retired {}
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    chart Eyes {
        context world: World;
        events Event;
        state Open {
            entry { world.log.push("open"); }
            exit { world.log.push("close"); emit!(Closed); }
            during { world.log.push("look"); }
            every 6s => { world.log.push("blink"); }
            on Died => { world.log.push("hear"); }
        }
    }
}

variants! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    npc Mortal { context World; events Event; components { life: Life; eyes: Eyes; } ends with life; }
    #[derive(Serialize, Deserialize)]
    npc Ghost { context World; events Event; components { life: Life; eyes: Eyes; } }
}

const MINUTE: Duration = Duration::from_secs(60);

fn shot() -> (Mortal, World) {
    let (mut npc, mut world, mut emitted) = (Mortal::spawn(7, 0).unwrap(), World::default(), Vec::new());
    npc.dispatch_with(&mut world, &Event::Shot, &mut emitted).unwrap();
    assert_eq!(take(&mut world.log), ["open", "hear", "close"]);
    assert_eq!(emitted, [Event::Died, Event::Closed]);
    (npc, world)
}

fn assert_stays_ended(npc: &mut Mortal, world: &mut World) {
    npc.dispatch(world, &Event::Died).unwrap();
    assert_eq!(npc.offer(world, &Event::Died), Ok(false));
    npc.tick(world, MINUTE).unwrap();
    npc.replace_eyes(world, Eyes::new()).unwrap();
    npc.stop(world).unwrap();
    npc.start(world).unwrap();
    assert_eq!(world.log, [""; 0]);
    assert_eq!((npc.is_finished(), npc.ending()), (true, Some(Ending::Failure)));
    assert_eq!((npc.next_deadline(), npc.is_polling()), (None, false));
}

#[test]
fn the_others_hear_its_last_events_and_are_stopped_for_good() {
    let (mut npc, mut world) = shot();
    let mut loaded: Mortal = postcard::from_bytes(&postcard::to_allocvec(&npc).unwrap()).unwrap();
    assert_eq!(loaded, npc);
    assert_stays_ended(&mut npc, &mut world);
    assert_stays_ended(&mut loaded, &mut world);
}

#[test]
fn nothing_runs_in_the_rest_of_the_tick() {
    let (mut npc, mut world) = (Mortal::spawn(7, 0).unwrap(), World::default());
    npc.tick(&mut world, MINUTE).unwrap();
    assert_eq!((take(&mut world.log), npc.ending()), (vec!["open", "blink", "close"], Some(Ending::Success)));

    world.is_poisoned = true;
    let mut npc = Mortal::spawn(7, 0).unwrap();
    npc.tick(&mut world, Duration::from_secs(1)).unwrap();
    assert_eq!((world.log, npc.ending()), (vec!["open", "close"], Some(Ending::Failure)));
}

#[test]
fn a_rerun_or_a_new_life_starts_everything_again() {
    let (mut npc, mut world) = shot();
    npc.rerun(&mut world).unwrap();
    assert_eq!((world.log, npc.ending()), (vec!["open"], None));

    let (mut npc, mut world) = shot();
    npc.replace_life(&mut world, Life::new()).unwrap();
    assert_eq!((world.log, npc.ending()), (vec!["open"], None));
}

#[test]
fn a_patch_may_add_or_remove_the_line() {
    let (npc, mut world) = shot();
    let mut ghost: Ghost = serde_json::from_str(&serde_json::to_string(&npc).unwrap()).unwrap();
    ghost.start(&mut world).unwrap();
    assert_eq!((take(&mut world.log), ghost.is_finished()), (vec!["open"], false));

    let mut npc: Mortal = serde_json::from_str(&serde_json::to_string(&ghost).unwrap()).unwrap();
    npc.tick(&mut world, MINUTE).unwrap();
    assert_eq!(take(&mut world.log), ["close"]);
    assert_stays_ended(&mut npc, &mut world);
}

#[test]
fn it_ends_in_a_crowd() {
    let (mut crowd, mut world) = (Crowd::<Mortal>::spawn(7, 1).unwrap(), World::default());
    for _ in 0..2 {
        crowd.tick(MINUTE, &mut Outcome::default(), |_, turn| turn.play(&mut world));
    }
    assert_eq!(world.log, ["open", "blink", "close"]);
    assert!(crowd.iter().all(|(_, npc)| npc.is_finished()));
}

#[test]
fn the_diagram_marks_the_slot() {
    let picture = Mortal::diagram().mermaid().to_string();
    assert_eq!(
        picture
            .lines()
            .filter(|line| line.contains("ends the NPC"))
            .map(|line| line.contains("life"))
            .collect::<Vec<_>>(),
        [true]
    );
}

#[test]
fn a_trace_shows_the_stop() {
    let (mut npc, mut world) = (Mortal::spawn(7, 0).unwrap(), World::default());
    let mut recorder = walkon::trace::Recorder::new(100);
    npc.dispatch_with(&mut world, &Event::Shot, &mut recorder).unwrap();
    npc.tick_with(&mut world, MINUTE, &mut recorder).unwrap();
    recorder.trace().assert_has(&["life: enter Dead", "eyes: stop Eyes", "eyes: exit Open"]);
}
