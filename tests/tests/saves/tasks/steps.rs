//! Patches to the children of a `sequence` or `select`, and to what kind their parent is.

use walkon::save::MisfitKind;

use super::{patched, repaired, save, tasks};

tasks! {
    Shipped {
        sequence Job { on done => Rest; state A { on Go => succeed; } state B { after 2s => succeed; } }
        state Rest {}
    }
    Rearranged {
        sequence Job {
            on done => Rest;
            state New { on Go => succeed; }
            #[was(B)] state Second { after 2s => succeed; }
            state A { on Go => succeed; }
        }
        state Rest {}
    }
    Cut { sequence Job { on done => Rest; state A { on Go => succeed; } } state Rest {} }
    Plain { state Job { state A { on Go => B; } state B { after 2s => Rest; } } state Rest {} }
    Choosing {
        select Job { on done => Rest; state A { on Lose => fail; } state B { on Lose => fail; } }
        state Rest {}
    }
    Reconsidering {
        select Job { on Go => reconsider; state A { on Lose => fail; cooldown 5s; } state B { on Lose => fail; } }
    }
}

#[test]
fn a_sequence_goes_on_from_its_active_step_in_todays_order() {
    let save = save(Shipped::new(), "Go 500");
    assert_eq!(patched::<Rearranged>(&save, "1499 1 Go"), "| -Second +A | -A -Job +Rest");
}

#[test]
fn removing_a_step_is_a_misfit_only_while_it_is_active() {
    assert_eq!(patched::<Cut>(&save(Shipped::new(), "0"), "Go"), "-A -Job +Rest");
    let (misfits, did) = repaired::<Cut>(&save(Shipped::new(), "Go"), "0 Go");
    assert_eq!((&misfits[..], &did[..]), (&[MisfitKind::StateGone][..], "+A | -A -Job +Rest"));
}

#[test]
fn a_state_keeps_its_child_when_it_changes_its_kind() {
    let plain = save(Plain::new(), "Go 500");
    assert_eq!(patched::<Shipped>(&plain, "1499 1"), "| -B -Job +Rest");
    assert_eq!(patched::<Choosing>(&plain, "0 Lose Lose"), "| -B +A | -A -Job +Rest");
    assert_eq!(patched::<Plain>(&save(Shipped::new(), "Go 500"), "1499 1"), "| -B -Job +Rest");
    assert_eq!(patched::<Plain>(&save(Choosing::new(), "Lose"), "1999 1"), "| -B -Job +Rest");
}

#[test]
fn what_a_select_has_tried_counts_only_without_reconsider() {
    let save = save(Choosing::new(), "Lose");
    assert_eq!(patched::<Choosing>(&save, "Lose"), "-B -Job +Rest");
    assert_eq!(patched::<Reconsidering>(&save, "0 Lose"), "| -B +A");
}

#[test]
fn an_idle_select_chooses_once_it_has_lost_its_reconsider() {
    let save = save(Reconsidering::new(), "Lose Lose");
    assert_eq!(patched::<Reconsidering>(&save, "0 Go"), "| +B");
    assert_eq!(patched::<Choosing>(&save, "0"), "+A");
    assert_eq!(patched::<Shipped>(&save, "0"), "+A");
}
