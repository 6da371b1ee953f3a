//! What the link adds to a frame of the heist with 10,000 townsfolk, one of them watched.
//!
//! `cargo bench -p heist` measures optimised code, and with `--profile dev` a debug build.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../live/tests/link/workbench.rs"]
mod workbench;

use std::time::{Duration, Instant};

use heist::world::{FRAME, Game};
use serde_json::json;
use walkon::Tuning;
use walkon_live::Link;
use workbench::{Workbench, address_file};

const TOWNSFOLK: usize = 10_000;
const FRAMES: usize = 900;
const ROUNDS: usize = 7;
/// The page asks four times a second, and a game has 60 frames in that second.
const FRAMES_A_POLL: usize = 15;

#[derive(Clone, Copy, PartialEq)]
enum Case {
    NoLink,
    NoPage,
    Watched,
    BreakOnAny,
}

const CASES: [(Case, &str); 4] = [
    (Case::NoLink, "no link"),
    (Case::NoPage, "linked, with no page"),
    (Case::Watched, "all counted, one watched"),
    (Case::BreakOnAny, "and a breakpoint on any"),
];

fn main() {
    // Each frame's least time over the rounds, which leaves out what other programs took.
    let mut least = CASES.map(|_| vec![Duration::MAX; FRAMES]);
    for _ in 0..ROUNDS {
        for ((case, _), least) in CASES.iter().zip(&mut least) {
            least.iter_mut().zip(play(*case)).for_each(|(least, time)| *least = time.min(*least));
        }
    }
    let means = least.map(|times| times.iter().sum::<Duration>() / FRAMES as u32);
    for ((_, name), mean) in CASES.iter().zip(means) {
        let added = 100.0 * (mean.div_duration_f64(means[0]) - 1.0);
        println!("{name:26} {mean:>8.1?} a frame {added:>+6.1}%");
    }
}

/// The time that the game's thread spends in each frame.
fn play(case: Case) -> Vec<Duration> {
    let (tuning, (_folder, file)) = (Tuning::default(), address_file());
    let mut game = Game::new(1, TOWNSFOLK, &tuning).unwrap();
    let link = (case != Case::NoLink).then(|| Link::at(&file));
    link.iter().for_each(|link| game.link(link, &tuning));
    // The first frames, in which everyone starts and walks, would flatter the link.
    (0..100).for_each(|_| _ = game.tick().unwrap());
    game.townsfolk.probe.pick(game.townsfolk.bodies[0].0);
    let page = matches!(case, Case::Watched | Case::BreakOnAny).then(|| {
        let mut page = Workbench::open(&file);
        let reports = page.ask(&[], || {
            _ = link.as_ref().map(|link| link.frame(Duration::ZERO));
            game.serve().unwrap();
        });
        // A cooldown is never taken, so this is checked in every turn and never pauses the game.
        let name = "Sleeping cooldown 10s on failure";
        assert!(reports.iter().any(|report| report.to_string().contains(&format!("\"{name}\""))));
        let breakpoint = json!({ "chart": "heist::charts::townie::Life", "name": name, "any": true });
        page.wish = json!({
            "known": ["guards", "townsfolk", "thief", "boss"], "counted": "townsfolk",
            "breakpoints": Vec::from_iter((case == Case::BreakOnAny).then_some(breakpoint)),
        });
        page
    });
    let times = Vec::from_iter((0..FRAMES).map(|frame| {
        if frame % FRAMES_A_POLL == 0 {
            page.iter().for_each(|page| page.send(&[]));
            // The request arrives meanwhile. Every case waits, so that their caches are as cold.
            std::thread::sleep(Duration::from_millis(3));
        }
        let start = Instant::now();
        assert!(link.as_ref().is_none_or(|link| link.frame(FRAME)), "the game was paused in frame {frame}");
        game.tick().unwrap();
        game.serve().unwrap();
        start.elapsed()
    }));
    if let Some(page) = page {
        let reports = page.reports.try_iter().filter(|report| report["kind"] == "npc").count();
        assert!(reports * 10 >= FRAMES / FRAMES_A_POLL * 4, "the page got only {reports} reports");
    }
    times
}
