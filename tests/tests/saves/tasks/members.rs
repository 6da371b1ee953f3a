//! Tasks in an NPC, and in a crowd whose members sleep.

use walkon::Crowd;
use walkon::crowd::Outcome;

use super::{Event, patched, save, tasks};
use crate::formats::npcs;
use crate::log::ms;

tasks! {
    Trying {
        state Work { resume Back; retry 1 after 2s; after 1s => fail; on Scare => Away; on done => Rest; }
        state Away { after 3s => Back; }
        state Rest {}
    }
    GivingUp { state Work { after 1s => fail; on done => Rest; } state Rest {} }
}

npcs! {
    npc Worker { events Event; components { brain: Trying; } }
}

#[test]
fn a_component_keeps_its_wait_for_a_retry_while_it_is_away() {
    let save = save(Worker::spawn(1, 0).unwrap(), "1500 Scare 1000");
    assert_eq!(
        patched::<Worker>(&save, "1999 1 1499 1 1000"),
        "| -brain.Away +brain.Work | | -brain.Work +brain.Work | -brain.Work +brain.Rest"
    );
}

/// Ticks `crowd`, and says whether its one member was woken.
fn wakes<M: super::Subject>(crowd: &mut Crowd<M>, milliseconds: u64) -> bool {
    let mut is_woken = false;
    crowd.tick(ms(milliseconds), &mut Outcome::new(), |_, turn| {
        is_woken = true;
        turn.play(&mut ())
    });
    is_woken
}

#[test]
fn a_member_sleeps_until_its_retry_or_wakes_if_that_is_gone() {
    let mut crowd: Crowd<Trying> = [Trying::new()].into_iter().collect();
    assert_eq!([1000, 500].map(|time| wakes(&mut crowd, time)), [true, false]);
    let save = serde_json::to_string(&crowd).unwrap();

    let mut same: Crowd<Trying> = postcard::from_bytes(&postcard::to_allocvec(&crowd).unwrap()).unwrap();
    wakes(&mut same, 0);
    assert_eq!([1499, 1].map(|time| wakes(&mut same, time)), [false, true]);

    let mut patched: Crowd<GivingUp> = serde_json::from_str(&save).unwrap();
    assert!(wakes(&mut patched, 1));
    assert!(patched.iter().all(|(_, member)| member.is_in(GivingUpStateId::Rest)));
}
