use std::time::Duration;

use walkon::prelude::*;

use crate::log::ms;
use crate::tasks::play::Event::{Calm, Go, Scare};
use crate::tasks::play::{Play, World, charts};

#[allow(non_upper_case_globals)]
const staggered: Duration = Duration::from_millis(7);

charts! { cx:
    Beat {
        state On { resume Back; every 1s staggered => { emit!(Win); } on Scare => Off; }
        state Off { on Calm => Back; on Go => On; }
    }
    Plain { state On { every 1s => { emit!(Win); } } }
    Slow from Beat { scale timers by 10; }
    Tiny { every Duration::from_nanos(2) staggered => {} }
    Never { every Duration::MAX staggered => {} }

    Words {
        let staggered: Duration = 5ms;
        every self.staggered => { emit!(Said(5)); }
        every staggered => { emit!(Said(7)); }
        every 1ms + staggered if cx.open => fail;
        every self.staggered * 1000 staggered if cx.open => advance;
        #[allow(non_camel_case_types)]
        state advance {}
        #[allow(non_camel_case_types)]
        state fail {}
    }

    Mind {
        select Living {
            every 1s staggered => reconsider;
            state Idle { score 0.5; }
            state Eat { score cx.scores[0]; }
        }
    }
}

fn first_period(mut machine: impl Step<World>) -> Duration {
    machine.start(&mut World::default()).unwrap();
    machine.next_deadline().unwrap()
}

#[test]
fn first_periods_are_spread_evenly_above_zero_and_up_to_a_whole_one() {
    let mut tenths = [0; 10];
    for seed in 0..2000 {
        tenths[(first_period(Beat::new().seeded(seed)).as_nanos() as usize - 1) / 100_000_000] += 1;
    }
    assert!(tenths.iter().all(|count| (160..240).contains(count)), "{tenths:?}");
    let tiny = (0..50).map(|seed| first_period(Tiny::new().seeded(seed)).as_nanos());
    assert_eq!(std::collections::BTreeSet::from_iter(tiny), [1, 2].into());
    let mut never = Never::new();
    never.start(&mut World::default()).unwrap();
    assert_eq!(never.next_deadline(), None);
}

#[test]
fn later_periods_are_whole_and_each_entry_but_a_resume_draws_again() {
    let mut play = Play::started(Beat::new().seeded(4), "+On");
    let first = play.machine.next_deadline();
    assert_eq!(first, Some(first_period(Beat::new().seeded(4))));
    assert_eq!((play.tick(3000), play.machine.next_deadline()), ("Win Win Win".to_owned(), first));
    assert_eq!([play.send(Scare), play.tick(300), play.send(Calm)], ["-On +Off", "", "-Off +On"]);
    assert_eq!(play.machine.next_deadline(), first);
    assert_eq!([play.send(Scare), play.send(Go)], ["-On +Off", "-Off +On"]);
    assert!(play.machine.next_deadline() != first && play.machine.next_deadline() < Some(ms(1000)));
}

#[test]
fn a_scale_stretches_the_first_period_too() {
    let (plain, slow) = (first_period(Beat::new().seeded(4)), first_period(Slow::new().seeded(4)));
    assert!(slow.abs_diff(plain * 10) < Duration::from_nanos(10));
}

#[test]
fn a_patch_that_staggers_a_timer_leaves_it_its_time() {
    let mut play = Play::started(Plain::new(), "+On");
    play.tick(400);
    assert_eq!(play.patched::<Beat>().machine.next_deadline(), Some(ms(600)));
}

#[test]
fn the_new_words_can_still_be_names() {
    assert_eq!(Play::started(Words::new(), "+advance").tick(10), "5 7 5");
}

#[test]
fn a_select_reconsiders_at_its_own_phase() {
    let mut play = Play::started(Mind::new().seeded(4), "+Living +Idle");
    play.world.scores[0] = 1.0;
    let phase = play.machine.next_deadline().unwrap().as_millis() as u64;
    assert_eq!([play.tick(phase), play.tick(1)], ["", "-Idle +Eat"]);
}

#[test]
fn diagrams_show_it_and_the_export_says_what_it_cannot_write() {
    assert!(Beat::diagram().mermaid().to_string().contains("every 1s staggered"));
    assert!(Beat::diagram().scxml().to_string().contains("a staggered first period"));
}
