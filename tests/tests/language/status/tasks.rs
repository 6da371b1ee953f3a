//! Scores, cooldowns, commits, retries, kept states and claims.

use walkon::Pool;
use walkon::prelude::*;

use super::assert_shows;
use crate::log::{Log, ms};
use crate::support::Event::{self, *};

#[test]
fn a_select_shows_how_each_child_stands() {
    statechart! {
        chart Life {
            context food: Option<f32>;
            events Event;
            select Living {
                after 1s => reconsider;
                on E => reconsider;
                margin 0.25;
                state Dance { score 9.0; cooldown 20s; after 1s => succeed; }
                state Eat { requires food.is_some(); score food.unwrap(); after 1s => succeed; }
                state Sleep { score 0.5; commit for 5s; after 1min => succeed; }
                state Sing { score random!(0.0..0.1); after 1s => succeed; }
            }
        }
    }
    let mut life = Life::new();
    life.tick(&mut None, ms(3000)).unwrap();
    life.dispatch(&mut None, &E).unwrap();
    assert_shows(
        &life.status(&None),
        &[
            "Life",
            "  Living",
            "    on E => reconsider",
            "    score of Dance [held for 18s by Dance's cooldown 20s]",
            "    score of Eat [held by Eat's requires food.is_some()]",
            "    score of Sleep [0.5, running]",
            "    score of Sing [random]",
            "    margin [0.25]",
            "    Sleep",
            "      commit for 5s [3s left]",
            "      after 1min => succeed [58s left]",
            "  Dance's cooldown 20s [18s left]",
        ],
    );
    assert!(life.status(&Some(0.75)).to_string().contains("[0.75]"));
}

#[test]
fn a_transition_that_waits_says_what_holds_it() {
    statechart! {
        chart Boss {
            context log: Log;
            events Event;
            state Fighting {
                after 1s => Resting;
                on E => Casting;
                on F => Resting;
                state Swinging { commit for 3s; }
            }
            state Casting { requires log.flag; }
            state Resting {}
        }
    }
    let (mut boss, log) = (Boss::new(), &mut Log::default());
    log.tick(&mut boss, 2000);
    assert_shows(
        &boss.status(log),
        &[
            "Boss",
            "  Fighting",
            "    after 1s => Resting [due, held for 1s by Swinging's commit for 3s]",
            "    on E => Casting [held by Casting's requires log.flag]",
            "    on F => Resting",
            "    Swinging",
            "      commit for 3s [1s left]",
        ],
    );
    assert_eq!(boss.status(log).events(), ["F"]);
    log.flag = true;
    assert_eq!(boss.status(log).events(), ["E", "F"]);
}

#[test]
fn a_retry_shows_its_delay_and_its_count() {
    statechart! {
        chart Errand {
            events Event;
            select Trying {
                state Knocking { on F => fail; }
                state Ringing { retry 2 after 3s; on E => fail; }
            }
        }
    }
    let mut errand = Errand::new();
    errand.dispatch_all(&mut (), &[F, E]).unwrap();
    errand.tick(&mut (), ms(1000)).unwrap();
    let head = ["Errand", "  Trying", "    score of Knocking [tried]", "    score of Ringing [1, running]"];
    let waiting = ["    Ringing [retry 1]", "      retry 2 after 3s [2s left]"];
    assert_shows(&errand.status(&()), &[&head[..], &waiting].concat());
    errand.tick(&mut (), ms(2000)).unwrap();
    assert_shows(
        &errand.status(&()),
        &[&head[..], &["    Ringing [retry 1]", "      on E => fail"]].concat(),
    );
}

#[test]
fn a_resume_shows_what_it_keeps() {
    statechart! {
        chart Smith {
            events Event;
            parallel Working {
                resume Back;
                on E => Hiding;
                state Hands {
                    state Heating { after 1s => Forging; }
                    state Forging { let blows: u8 = 3; after 10s => Heating; }
                }
                state Mouth { restart; state Humming { every 3s => {} } }
            }
            state Hiding { after 5s => Back; }
        }
    }
    let mut smith = Smith::new();
    smith.tick(&mut (), ms(3000)).unwrap();
    smith.dispatch(&mut (), &E).unwrap();
    smith.tick(&mut (), ms(1000)).unwrap();
    assert_shows(
        &smith.status(&()),
        &[
            "Smith",
            "  Hiding",
            "    after 5s => Back [4s left]",
            "  Working [kept]",
            "    Hands [kept]",
            "      Forging [kept]",
            "        blows = 3",
            "        after 10s => Heating [8s left]",
            "    Mouth [kept]",
        ],
    );
    smith.tick(&mut (), ms(4000)).unwrap();
    assert_eq!(smith.status(&()).machines[0].kept, []);
}

#[test]
fn a_claim_shows_who_holds_it_and_who_waits() {
    pub struct Cx<'a> {
        me: u32,
        stools: &'a mut Pool<char>,
    }
    statechart! {
        chart Guest {
            context cx: Cx<'_>;
            events Event;
            state Outside { on E => Sitting; after 1s => Sitting; }
            state Sitting { claim stool: char in cx.stools by cx.me; resume Back; on F => Up; }
            state Up { on G => Sitting; }
        }
    }
    let (stools, mut first, mut second) = (&mut Pool::from_iter([('a', 1)]), Guest::new(), Guest::new());
    first.dispatch(&mut Cx { me: 0, stools }, &E).unwrap();
    second.start(&mut Cx { me: 1, stools }).unwrap();
    assert_shows(
        &first.status(&Cx { me: 0, stools }),
        &["Guest", "  Sitting", "    stool = 'a' [claimed]", "    on F => Up"],
    );
    assert_shows(
        &second.status(&Cx { me: 1, stools }),
        &[
            "Guest",
            "  Outside",
            "    on E => Sitting [may be held by Sitting's claim stool]",
            "    after 1s => Sitting [1s left]",
        ],
    );

    second.tick(&mut Cx { me: 1, stools }, ms(2000)).unwrap();
    assert_shows(
        &second.status(&Cx { me: 1, stools }),
        &[
            "Guest",
            "  Outside",
            "    on E => Sitting [held by Sitting's claim stool]",
            "    after 1s => Sitting [due, held by Sitting's claim stool]",
        ],
    );
    first.dispatch(&mut Cx { me: 0, stools }, &F).unwrap();
    assert!(!first.status(&Cx { me: 0, stools }).machines[0].kept[0].data[0].is_claim);
}
