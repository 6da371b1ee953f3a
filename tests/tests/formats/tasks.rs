//! Marks, cooldowns and kept states in each format. The `tasks` fixtures are saves of `worker(5)`.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use crate::format::{ALL, Format, assert_round_trip};

statechart! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Worker {
        events Cue { Lose, Scare, Calm, Quit }
        on Quit => fail;
        select Job {
            resume Back;
            on Scare => Hiding;
            on done => one_of no_repeat { 1 => Job, 0 => Hiding };
            state Asking { cooldown 9s on failure; on Lose => fail; }
            sequence Fetching {
                let load: Option<u8> = None;
                after 100ms => fail;
                state Going { commit; retry 2 after 1s; on Lose => fail; after 5s => succeed; }
            }
        }
        state Hiding { on Calm => Back; }
    }
}

const BEATS: usize = 11;

/// A worker after the first beats of a script that leads from before the start to the finish.
pub fn worker(beats: usize) -> Worker {
    let mut worker = Worker::new();
    for beat in 0..beats {
        match beat {
            1 | 3 => worker.dispatch(&mut (), &Cue::Lose),
            4 => worker.dispatch(&mut (), &Cue::Scare),
            5 => worker.dispatch(&mut (), &Cue::Calm),
            10 => worker.dispatch(&mut (), &Cue::Quit),
            _ => worker.tick(&mut (), Duration::from_millis(if beat < 6 { 200 } else { 2000 })),
        }
        .unwrap();
    }
    worker
}

#[test]
fn tasks_come_back_equal() {
    let mut saves = String::new();
    for beats in 0..=BEATS {
        assert_round_trip(&ALL, &worker(beats));
        saves += &serde_json::to_string(&worker(beats)).unwrap();
    }
    for mark in
        ["tried", "waiting", "retries", "stopped", "failed", "held after => fail", "took on done => Job"]
    {
        assert!(saves.contains(&format!("\"{mark}\"")), "no save has `{mark}`: {saves}");
    }
}

#[test]
fn a_damaged_task_is_an_error_or_a_machine_that_runs() {
    for format in ALL.into_iter().filter(|&format| format != Format::Bincode) {
        let (save, mut loads) = (format.write(&worker(5)).unwrap(), 0);
        for at in 0..save.len() {
            let mut damaged = save.clone();
            damaged[at] ^= 1;
            if let Ok(mut worker) = format.read::<Worker>(&damaged) {
                worker.dispatch(&mut (), &Cue::Calm).unwrap();
                worker.tick(&mut (), Duration::from_secs(7)).unwrap();
                loads += 1;
            }
        }
        assert!(0 < loads && loads < save.len(), "{format:?}: {loads}");
    }
}
