//! Parallel states, and conflicts between their regions.

use walkon::prelude::*;

use crate::log::Log;

use Event::*;

statechart! {
    chart Pair {
        context log: Log;
        events Event { Left, Both, LeftQuits, RightQuits, Shared, Inner, Into, Leave, Spread, Watch }

        parallel P {
            entry { log.say("+P"); }
            exit { log.say("-P"); }
            on Shared => { log.say("shared"); }
            on Inner | Leave => Out;
            on Into => D;
            state L {
                state A {
                    entry { log.say("+A"); }
                    exit { log.say("-A"); }
                    on Left | RightQuits => B;
                    on Both => B { log.say("left"); }
                    on LeftQuits => Out;
                    on Watch => B;
                }
                state B {
                    entry { log.say("+B"); }
                    exit { log.say("-B"); }
                    on Shared => A { log.say("own"); }
                }
            }
            state R {
                state C {
                    entry { log.say("+C"); }
                    exit { log.say("-C"); }
                    on Both => D { log.say("right"); }
                    on LeftQuits | Inner => D;
                    on RightQuits => Out;
                    on Watch if is_in!(A) => { log.say(is_in!(A)); }
                }
                state D { entry { log.say("+D"); } exit { log.say("-D"); } }
            }
        }
        state Out { entry { log.say("+Out"); } exit { log.say("-Out"); } on Spread => [D, B]; on Into => D; }
    }
}

/// The trace of the last event.
fn after(events: &[Event]) -> String {
    let (mut log, mut chart) = (Log::default(), Pair::new());
    assert_eq!(log.start(&mut chart), "+P +A +C");
    events.iter().fold(String::new(), |_, &event| log.send(&mut chart, event))
}

#[test]
fn a_move_in_one_region_leaves_the_other_alone() {
    assert_eq!(after(&[Left]), "-A +B");
}

#[test]
fn all_exits_come_before_all_actions_and_then_all_entries() {
    assert_eq!(after(&[Both]), "-C -A left right +B +D");
}

#[test]
fn of_two_conflicting_regions_the_first_wins() {
    assert_eq!(after(&[LeftQuits]), "-C -A -P +Out");
    assert_eq!(after(&[RightQuits]), "-A +B");
}

#[test]
fn a_later_region_beats_the_ancestor_that_an_earlier_one_chose() {
    assert_eq!(after(&[Inner]), "-C +D");
}

#[test]
fn a_targetless_ancestor_runs_once_and_conflicts_with_nothing() {
    assert_eq!(after(&[Shared]), "shared");
    assert_eq!(after(&[Left, Shared]), "-B own shared +A");
}

#[test]
fn a_transition_from_a_parallel_state_into_a_region_reenters_them_all() {
    assert_eq!(after(&[Left, Into]), "-C -B -P +P +A +D");
}

#[test]
fn targets_are_entered_in_document_order_and_other_regions_by_default() {
    assert_eq!(after(&[Leave, Spread]), "-Out +P +B +D");
    assert_eq!(after(&[Leave, Into]), "-Out +P +A +D");
}

#[test]
fn guards_see_the_states_before_the_step_and_actions_those_after_the_exits() {
    assert_eq!(after(&[Watch]), "-A false +B");
    assert_eq!(after(&[Left, Watch]), "");
}
