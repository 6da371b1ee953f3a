//! Each rule in which STATEMATE and SCXML differ, under both.

use crate::log::{Log, active};
use crate::support::{Event::*, under};

/// A chart, the events that it is given together, and `trace: active states` under each semantics.
macro_rules! rule {
    ($name:ident, $chart:tt, $events:expr, scxml: $scxml:literal, statemate: $statemate:literal) => {
        #[test]
        fn $name() {
            under!(Scxml: scxml, Statemate: statemate => $chart);
            let (mut scxml, mut statemate, mut log) = (Scxml::new(), Statemate::new(), Log::default());
            log.start(&mut scxml);
            assert_eq!(format!("{}: {}", log.send_all(&mut scxml, &$events), active!(scxml)), $scxml);
            log.start(&mut statemate);
            assert_eq!(format!("{}: {}", log.send_all(&mut statemate, &$events), active!(statemate)), $statemate);
        }
    };
}

rule!(the_higher_scope_wins, {
    state P { on E => Q; state A { on E => B; } state B {} }
    state Q {}
}, [E], scxml: ": P B", statemate: ": Q");

rule!(scope_decides_and_not_the_source, {
    context log: Log;
    state P { state A { on E if !log.flag => B; on E => Q; } state B {} }
    state Q {}
}, [E], scxml: ": P B", statemate: ": Q");

rule!(the_first_of_equal_scope_wins, {
    context log: Log;
    state A { on E if !log.flag => B; on E => C; }
    state B {}
    state C {}
}, [E], scxml: ": B", statemate: ": B");

rule!(raised_events_are_sensed_together_and_once, {
    state A { on E => B { raise!(F); raise!(G); } }
    state B { on F => C; }
    state C { on G => D; }
    state D {}
}, [E], scxml: ": D", statemate: ": C");

rule!(eventless_transitions_do_not_go_first, {
    state A { on E => B { raise!(F); } }
    state B { always => C; }
    state C { on F => D; }
    state D {}
}, [E], scxml: ": D", statemate: ": C");

rule!(outside_events_share_a_step, {
    state A { on E => B; }
    state B { on F => C; }
    state C {}
}, [E, F], scxml: ": C", statemate: ": B");

rule!(is_in_reads_the_start_of_the_step, {
    context log: Log;
    parallel P {
        state L { state A { on E => B; } state B {} }
        state R { state C { on E => D { log.say(is_in!(A)); } } state D {} }
    }
}, [E], scxml: "false: P L B R D", statemate: "true: P L B R D");

rule!(reactions_of_states_that_stay_all_run, {
    context log: Log;
    state P { on E => { log.say("x"); } state A { on E => B; } state B {} }
}, [E], scxml: ": P B", statemate: "x: P B");

rule!(reactions_of_exited_states_do_not_run, {
    context log: Log;
    state P { on E => Q; state A { on E => { log.say("x"); } } }
    state Q {}
}, [E], scxml: "x: P A", statemate: ": Q");

rule!(each_transition_runs_whole, {
    context log: Log;
    parallel P {
        state L { state A { exit { log.say("-A"); } on E => B { log.say("l"); } } state B { entry { log.say("+B"); } } }
        state R { state C { exit { log.say("-C"); } on E => D { log.say("r"); } } state D { entry { log.say("+D"); } } }
    }
}, [E], scxml: "-C -A l r +B +D: P L B R D", statemate: "-A l +B -C r +D: P L B R D");

rule!(a_history_counts_as_its_state, {
    context log: Log;
    state P { history H; entry { log.say("+P"); } exit { log.say("-P"); } state A { on E => H; } }
}, [E], scxml: ": P A", statemate: "-P +P: P A");

rule!(a_transition_leaves_its_source, {
    context log: Log;
    state P { exit { log.say("-P"); } on E => B; state A {} state B {} }
}, [E], scxml: ": P B", statemate: "-P: P B");

rule!(a_raised_event_reaches_other_regions, {
    parallel P {
        state L { state B { on G => C; } state C {} }
        state R { state Y { on E => X { raise!(G); } } state X {} }
    }
}, [E], scxml: ": P L C R X", statemate: ": P L C R X");

rule!(entries_and_exits_are_sensed, {
    context log: Log;
    parallel P {
        state L { state A { on E => B; } state B {} }
        state R { on entered(B) => { log.say("entered"); } on exited(A) => { log.say("exited"); } }
    }
}, [E], scxml: "exited entered: P L B R", statemate: "entered exited: P L B R");

rule!(a_finished_chart_reacts_to_nothing, {
    context log: Log;
    on F => { log.say("late"); }
    state A { on E => End { raise!(F); } }
    final End { exit { log.say("-End"); } }
}, [E], scxml: "-End: End", statemate: "-End: End");
