//! `retry`, `cooldown`, `commit` and `requires` are added, removed or changed while under way.

use super::{patched, save, tasks};

tasks! {
    Bare {
        state Work { on Lose => fail; on Scare => Rest; on done => Rest; }
        state Rest { on Go => Work; after 1s if self.is_keen => Work; }
        let is_keen: bool = true;
    }
    Shipped {
        state Work { retry 2 after 1s; cooldown 3s; on Lose => fail; on Scare => Rest; on done => Rest; }
        state Rest { on Go => Work; after 1s if self.is_keen => Work; }
        let is_keen: bool = true;
    }
    Changed {
        state Work { retry 1 after 9s; cooldown 9s; on Lose => fail; on Scare => Rest; on done => Rest; }
        state Rest { on Go => Work; after 1s if self.is_keen => Other; }
        state Other {}
        let is_keen: bool = true;
    }
    Barred {
        state Work { requires false else Rest; on Lose => fail; on done => Rest; }
        state Rest { on Go => Work; }
    }
    Loose { state Job { after 1s => Rest; state Step {} } state Rest {} }
    Committed { state Job { after 1s => Rest; state Step { commit for 3s; } } state Rest {} }
    Longer { state Job { after 1s => Rest; state Step { commit for 9s; } } state Rest {} }
}

#[test]
fn a_retry_keeps_its_wait_and_its_count() {
    let save = save(Shipped::new(), "Lose 400");
    assert_eq!(
        patched::<Shipped>(&save, "599 1 Lose 1000 Lose"),
        "| -Work +Work | | -Work +Work | -Work +Rest"
    );
    assert_eq!(patched::<Changed>(&save, "599 1 Lose"), "| -Work +Work | -Work +Rest");
}

#[test]
fn a_failure_counts_once_its_retry_is_gone() {
    assert_eq!(patched::<Bare>(&save(Shipped::new(), "Lose 400"), "Calm"), "-Work +Rest");
}

#[test]
fn an_added_retry_has_all_its_tries() {
    assert_eq!(patched::<Changed>(&save(Bare::new(), "0"), "Lose 9000 Lose"), "| -Work +Work | -Work +Rest");
}

#[test]
fn a_cooldown_keeps_its_time_and_an_added_one_waits_for_an_exit() {
    let cooling = save(Shipped::new(), "Scare 500");
    assert_eq!(patched::<Shipped>(&cooling, "2499 1"), "| -Rest +Work");
    assert_eq!(patched::<Bare>(&cooling, "Go"), "-Rest +Work");
    assert_eq!(patched::<Shipped>(&save(Bare::new(), "Scare"), "Go Scare Go"), "-Rest +Work | -Work +Rest |");
}

#[test]
fn an_after_that_nothing_holds_back_any_more_is_due_at_once() {
    let held = save(Shipped::new(), "Scare 1500");
    assert_eq!(patched::<Shipped>(&held, "1499 1"), "| -Rest +Work");
    assert_eq!(patched::<Bare>(&held, "0"), "-Rest +Work");
    assert_eq!(patched::<Changed>(&held, "0"), "-Rest +Other");
    assert_eq!(patched::<Loose>(&save(Committed::new(), "2000"), "0"), "-Step -Job +Rest");
}

#[test]
fn a_commit_keeps_its_time_and_an_added_one_has_all_of_it() {
    assert_eq!(patched::<Longer>(&save(Committed::new(), "2000"), "999 1"), "| -Step -Job +Rest");
    assert_eq!(patched::<Committed>(&save(Loose::new(), "500"), "2999 1"), "| -Step -Job +Rest");
}

#[test]
fn an_added_requires_is_first_checked_at_the_next_entry() {
    assert_eq!(patched::<Barred>(&save(Bare::new(), "0"), "0 Lose Go"), "| -Work +Rest |");
}
