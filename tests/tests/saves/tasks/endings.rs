//! Patches to a task that has ended.

use walkon::save::MisfitKind;

use super::{patched, repaired, save, tasks};

tasks! {
    Untracked { state Job { on done if false => Rest; state A { on Go => End; } final End {} } state Rest {} }
    Lingering {
        state Job { on done(success) if false => Rest; state A { on Go => End; } final End {} }
        state Rest {}
    }
    Leaving { state Job { on done(success) => Rest; state A { on Go => End; } final End {} } state Rest {} }
    Failing { state Job { on done(failure) => Rest; state A { on Go => End; } failure End {} } state Rest {} }
    Held {
        state Job { on Lose => succeed; on done => Rest; state A { on Go => End; } final End {} }
        state Rest { requires false; }
    }
    Guarded {
        state Job { on Lose => fail; on done(success) if true => Rest; on done(failure) => Job; state A {} final End {} }
        state Rest {}
    }
    Plain { state Job { on done if true => Rest; state A {} final End {} } state Rest {} }
    OnlyFailing { state Job { on Lose => fail; on done(failure) => Rest; state A {} } state Rest {} }
    Single {
        parallel Both { on done(success) if false => Rest; state Left { final L {} } state Right { final R {} } }
        state Rest {}
    }
    Wider {
        parallel Both {
            on done(success) => Rest;
            state Left { final L {} }
            state Right { final R {} }
            state New { state Busy { on Go => N; } final N {} }
        }
        state Rest {}
    }
    Quitting { state A { on Lose => fail; } }
}

#[test]
fn an_ending_is_heard_again_only_if_that_has_become_the_sure_way_on() {
    for save in [save(Untracked::new(), "Go"), save(Lingering::new(), "Go")] {
        assert_eq!(patched::<Guarded>(&save, "0"), "");
        assert_eq!(patched::<Plain>(&save, "0"), "");
        assert_eq!(patched::<Leaving>(&save, "0"), "-End -Job +Rest");
    }
}

#[test]
fn a_final_that_is_made_a_failure_fails_its_parent() {
    for save in [save(Untracked::new(), "Go"), save(Lingering::new(), "Go")] {
        assert_eq!(patched::<Failing>(&save, "0"), "-End -Job +Rest");
    }
}

#[test]
fn an_on_done_that_nothing_holds_back_any_more_is_taken() {
    let save = save(Held::new(), "Go");
    assert_eq!(patched::<Held>(&save, "0"), "");
    assert_eq!(patched::<Guarded>(&save, "0"), "-End -Job +Rest");
    assert_eq!(patched::<Plain>(&save, "0"), "-End -Job +Rest");
}

#[test]
fn a_task_whose_ending_is_no_longer_possible_goes_on() {
    let save = save(Held::new(), "Lose");
    assert_eq!(patched::<OnlyFailing>(&save, "0 Lose"), "+A | -A -Job +Rest");
    assert_eq!(patched::<Untracked>(&save, "0"), "+A");
}

#[test]
fn a_parallel_that_has_succeeded_waits_for_an_added_region() {
    let did = patched::<Wider>(&save(Single::new(), "0"), "0 Go");
    assert_eq!(did, "+New +Busy | -Busy +N -N -New -R -Right -L -Left -Both +Rest");
}

#[test]
fn a_chart_that_can_no_longer_end_as_it_has_is_a_misfit() {
    let save = save(Quitting::new(), "Lose");
    assert_eq!(patched::<Quitting>(&save, "0"), "");
    assert_eq!(repaired::<Plain>(&save, "0"), (vec![MisfitKind::StateIncomplete], "+Job +A".to_owned()));
}
