//! A chart as a state.

use core::time::Duration;

use proptest::prelude::*;
use walkon::prelude::*;

use crate::log::{Log, active};
use crate::support::{Event, Event::*};

mod armoury {
    use super::{Duration, Event, Log, statechart};

    const PRIVATE: &str = "bang";

    statechart! {
        pub chart Combat {
            context log: Log;
            events Event;
            let reload: Duration = 1s;
            let shots: u8 = 0;
            entry { log.say("+combat"); }
            exit { log.say("-combat"); }
            on G => { log.say("inner"); }

            state Ready { on Job(id) => Aiming(*id); }
            state Aiming(target: u8) {
                defer Job;
                after self.reload => Cooling {
                    self.shots += 1;
                    log.say(format!("{PRIVATE}{}", self.target));
                }
            }
            state Cooling { when self.shots >= 2 => Spent; after 100ms => Ready; }
            final Spent {}
        }

        pub chart Say<T: Default + ToString, const TIMES: usize> {
            context log: Log;
            let word: T;
            state Saying { entry { log.say(self.word.to_string().repeat(TIMES)); } }
        }
    }
}

statechart! {
    chart Orc {
        context log: Log;
        let patience: Duration = 300ms;
        state Fighting = armoury::Combat {
            set reload = self.patience;
            entry { log.say("+outer"); }
            exit { log.say("-outer"); }
            on G => Resting { log.say("outer"); }
            on E => Resting;
            on done => Resting { log.say(self.shots); }
        }
        state Resting { on E => Fighting; on Job(n) => { log.say(n); } }
    }

    chart OrcByHand {
        context log: Log;
        events Event;
        state Fighting {
            let shots: u8 = 0;
            entry { log.say("+outer"); log.say("+combat"); }
            exit { log.say("-combat"); log.say("-outer"); }
            on G => { log.say("inner"); }
            on E => Resting;
            on done => Resting { log.say(self.shots); }
            state Ready { on Job(id) => Aiming(*id); }
            state Aiming(target: u8) {
                defer Job;
                after 300ms => Cooling { self.shots += 1; log.say(format!("bang{}", self.target)); }
            }
            state Cooling { when self.shots >= 2 => Spent; after 100ms => Ready; }
            final Spent {}
        }
        state Resting { on E => Fighting; on Job(n) => { log.say(n); } }
    }

    chart Ogre {
        context log: Log;
        parallel Both {
            state Left = armoury::Combat { set reload = 200ms; }
            state Right = armoury::Combat;
        }
    }

    chart Camp {
        context log: Log;
        state Guard = Orc { set patience = 50ms; }
    }

    chart Door { events Event; state Shut { on E => Open; } state Open {} }

    chart House {
        state Front = Door { history Last; on F => Away; on G if is_in!(FrontOpen) => FrontShut; }
        state Away { on F => Last; }
    }

    chart Street {
        state Day { deep history Before; on Job => Night; state Home = House; }
        state Night { on Job => Before; }
    }

    chart Choir<T: Default + ToString> {
        context log: Log;
        parallel All {
            state Bass = armoury::Say < u8, 3> { set word = 7; }
            state Tenor = armoury::Say < T, 2>;
        }
    }
}

#[test]
fn it_runs_with_the_data_that_is_set_and_its_finishing_is_done() {
    let (mut orc, mut log) = (Orc::new(), Log::default());
    assert_eq!(log.send(&mut orc, Job(1)), "+outer +combat");
    assert!(orc.is_in(OrcStateId::FightingAiming));
    assert_eq!(active!(orc), "Fighting Fighting.Aiming");
    assert_eq!(log.tick(&mut orc, 400), "bang1");
    log.send(&mut orc, Job(2));
    assert_eq!(log.tick(&mut orc, 300), "bang2 -combat -outer 2");
    assert_eq!(orc.state(), Some(OrcState::Resting));
}

#[test]
fn the_inner_chart_has_priority() {
    assert_eq!(Log::default().send(&mut Orc::new(), G), "+outer +combat inner");
}

#[test]
fn each_use_has_its_own_data_and_timers() {
    let (mut ogre, mut log) = (Ogre::new(), Log::default());
    log.send(&mut ogre, Job(4));
    assert_eq!(
        [log.tick(&mut ogre, 200), active!(ogre)],
        ["bang4", "Both Left Left.Cooling Right Right.Aiming"]
    );
    assert_eq!(log.tick(&mut ogre, 800), "bang4");
}

#[test]
fn a_finished_inner_chart_reacts_no_more() {
    let (mut ogre, mut log) = (Ogre::new(), Log::default());
    for _ in 0..2 {
        log.send(&mut ogre, Job(4));
        log.tick(&mut ogre, 300);
    }
    assert_eq!(active!(ogre), "Both Left Left.Spent Right Right.Aiming");
    assert_eq!(log.send(&mut ogre, G), "inner");
}

#[test]
fn data_is_handed_down_through_nested_sub_charts() {
    let (mut camp, mut log) = (Camp::new(), Log::default());
    log.send(&mut camp, Job(1));
    assert_eq!(log.tick(&mut camp, 50), "bang1");
    assert_eq!(active!(camp), "Guard Guard.Fighting Guard.Fighting.Cooling");
}

#[test]
fn deep_history_reaches_through_nested_sub_charts() {
    let mut street = Street::new();
    street.dispatch_all(&mut (), &[E, Job(0), Job(0)]).unwrap();
    assert_eq!(active!(street), "Day Home Home.Front Home.Front.Open");
}

#[test]
fn the_outer_chart_can_remember_test_and_target_inner_states() {
    let (mut house, mut log) = (House::new(), Log::default());
    log.send_all(&mut house, &[E, F, F]);
    assert_eq!(active!(house), "Front Front.Open");
    log.send(&mut house, G);
    assert_eq!(active!(house), "Front Front.Shut");
}

#[test]
fn generic_charts_can_be_sub_charts() {
    assert_eq!(Log::default().start(&mut Choir::<bool>::new()), "777 falsefalse");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_behaves_as_if_written_out(script in prop::collection::vec((0..5_usize, 50..400_u64), 0..12)) {
        let (mut orc, mut by_hand, mut log) = (Orc::new(), OrcByHand::new(), Log::default());
        for (event, time) in script {
            let event = [E, G, Job(1), Job(2), Job(3)][event];
            prop_assert_eq!(log.send(&mut orc, event), log.send(&mut by_hand, event));
            prop_assert_eq!(log.tick(&mut orc, time), log.tick(&mut by_hand, time));
            prop_assert_eq!(active!(orc).replace("Fighting.", ""), active!(by_hand));
        }
    }
}
