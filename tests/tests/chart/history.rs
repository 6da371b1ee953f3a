//! Shallow and deep history, in and around parallel states.

use walkon::prelude::*;

use crate::log::Log;

use Event::*;

statechart! {
    chart Lamp {
        context log: Log;
        events Event { Next, Leave, Back, Shallow, Deep, Region }
        state P {
            initial Last;
            history Last => Off;
            on Leave => Away;
            state On { entry { log.say("+On"); } exit { log.say("-On"); } }
            state Off { entry { log.say("+Off"); } exit { log.say("-Off"); } on Next => On; }
        }
        state Away { on Back => P; }
    }

    chart Nest {
        context log: Log;
        events Event;
        state Out { on Shallow => Top; on Deep => All; on Region => InLeft; }
        state S {
            history Top;
            deep history All;
            on Leave => Out;
            state First { entry { log.say("First"); } on Next => P; }
            parallel P {
                state L {
                    history InLeft;
                    state L1 { entry { log.say("L1"); } on Next => L2; }
                    state L2 { entry { log.say("L2"); } }
                }
                state R {
                    state R1 { entry { log.say("R1"); } on Next => R2; }
                    state R2 { entry { log.say("R2"); } }
                }
            }
        }
    }
}

#[test]
fn an_initial_history_takes_its_default_only_the_first_time() {
    let (mut log, mut lamp) = (Log::default(), Lamp::new());
    assert_eq!(log.start(&mut lamp), "+Off");
    assert_eq!(log.send(&mut lamp, Next), "-Off +On");
    assert_eq!(log.send(&mut lamp, Leave), "-On");
    assert_eq!(log.send(&mut lamp, Back), "+On");
}

#[test]
fn a_history_without_memory_or_default_enters_the_initial_state() {
    for (event, entered) in [(Shallow, "First"), (Deep, "First"), (Region, "L1 R1")] {
        assert_eq!(Log::default().send(&mut Nest::new(), event), entered);
    }
}

#[test]
fn each_history_restores_its_own_part() {
    for (event, entered) in [(Shallow, "L1 R1"), (Deep, "L2 R2"), (Region, "L2 R1")] {
        let (mut log, mut chart) = (Log::default(), Nest::new());
        let trace = [Deep, Next, Next, Leave].map(|event| log.send(&mut chart, event));
        assert_eq!(trace, ["First", "L1 R1", "L2 R2", ""]);
        assert_eq!(log.send(&mut chart, event), entered);
    }
}

#[test]
fn a_state_that_targets_its_own_history_is_not_left() {
    statechart! {
        chart Inward {
            context log: Log;
            events Event;
            state S {
                entry { log.say("+S"); }
                exit { log.say("-S"); }
                history Last => B;
                on Back => Last;
                state A { entry { log.say("+A"); } exit { log.say("-A"); } }
                state B { entry { log.say("+B"); } exit { log.say("-B"); } }
            }
        }
    }
    let (mut log, mut chart) = (Log::default(), Inward::new());
    assert_eq!(log.start(&mut chart), "+S +A");
    assert_eq!(log.send(&mut chart, Back), "-A +B");
}
