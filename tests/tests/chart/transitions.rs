//! Which transition is taken, and what it exits and enters.

use walkon::prelude::*;

use crate::log::Log;

use Event::*;

statechart! {
    chart Tree {
        context log: Log;
        events Event { Next, Leave, Back, Deep, Stay, Again, Down, Afresh, Up, Pick, Home }
        on Home => A;

        state S {
            entry { log.say("+S"); }
            exit { log.say("-S"); }
            on Leave => Out { log.say("leave"); }
            on Down => B;
            on Afresh => reenter B;
            on Pick => { log.say("outer"); }
            state A {
                entry { log.say("+A"); }
                exit { log.say("-A"); }
                on Next => B;
                on Stay => { log.say("stay"); }
                on Again => A { log.say("again"); }
                on Up => S;
                on Pick if log.flag => { log.say("first"); }
                on Pick if log.flag => { log.say("second"); }
            }
            state B {
                entry { log.say("+B"); }
                exit { log.say("-B"); }
                initial B1;
                state B2 { entry { log.say("+B2"); } exit { log.say("-B2"); } }
                state B1 { entry { log.say("+B1"); } exit { log.say("-B1"); } on Next => B2; }
            }
        }
        state Out { entry { log.say("+Out"); } exit { log.say("-Out"); } on Back => S; on Deep => B2; }
    }
}

fn started() -> (Log, Tree) {
    let (mut log, mut chart) = (Log::default(), Tree::new());
    assert_eq!(log.start(&mut chart), "+S +A");
    (log, chart)
}

#[test]
fn a_chart_starts_once_and_at_the_latest_on_its_first_step() {
    let (mut log, mut chart) = started();
    assert_eq!(log.start(&mut chart), "");
    assert_eq!(log.send(&mut Tree::new(), Stay), "+S +A stay");
    assert_eq!(log.tick(&mut Tree::new(), 0), "+S +A");
}

#[test]
fn without_history_every_level_starts_afresh() {
    let (mut log, mut chart) = started();
    assert_eq!(log.send(&mut chart, Next), "-A +B +B1");
    assert_eq!(log.send(&mut chart, Next), "-B1 +B2");
    assert_eq!(log.send(&mut chart, Leave), "-B2 -B -S leave +Out");
    assert_eq!(log.send(&mut chart, Back), "-Out +S +A");
    assert_eq!(log.send(&mut chart, Next), "-A +B +B1");
}

#[test]
fn no_initial_state_is_entered_on_the_way_to_a_deep_target() {
    let (mut log, mut chart) = started();
    log.send(&mut chart, Leave);
    assert_eq!(log.send(&mut chart, Deep), "-Out +S +B +B2");
}

#[test]
fn only_a_transition_with_a_target_exits() {
    let (mut log, mut chart) = started();
    assert_eq!(log.send(&mut chart, Stay), "stay");
    assert_eq!(log.send(&mut chart, Again), "-A again +A");
    assert_eq!(log.send(&mut chart, Up), "-A -S +S +A");
    assert_eq!(log.send(&mut chart, Back), "");
}

#[test]
fn a_transition_to_a_descendant_leaves_its_source_only_with_reenter() {
    let (mut log, mut chart) = started();
    assert_eq!(log.send(&mut chart, Down), "-A +B +B1");
    assert_eq!(log.send(&mut chart, Afresh), "-B1 -B -S +S +B +B1");
}

#[test]
fn the_innermost_enabled_transition_wins_and_then_the_first_written() {
    let (mut log, mut chart) = started();
    assert_eq!(log.send(&mut chart, Pick), "outer");
    log.flag = true;
    assert_eq!(log.send(&mut chart, Pick), "first");
}

#[test]
fn the_charts_own_transitions_apply_in_every_state() {
    let (mut log, mut chart) = started();
    assert_eq!(log.send(&mut chart, Home), "-A -S +S +A");
    log.send(&mut chart, Leave);
    assert_eq!(log.send(&mut chart, Home), "-Out +S +A");
}
