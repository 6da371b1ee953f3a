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
        let mut nights = CASES.map(|(case, _)| Night::new(case));
        // The cases take turns, so that a change in the machine's load reaches them all.
        for first in (0..FRAMES).step_by(FRAMES_A_POLL) {
            for (night, least) in nights.iter_mut().zip(&mut least) {
                night.page.iter().for_each(|page| page.send(&[]));
                std::thread::sleep(Duration::from_millis(3));
                least[first..][..FRAMES_A_POLL]
                    .iter_mut()
                    .for_each(|least| *least = night.frame().min(*least));
            }
        }
        for page in nights.iter().filter_map(|night| night.page.as_ref()) {
            let reports = page.reports.try_iter().filter(|report| report["kind"] == "npc").count();
            assert!(reports >= FRAMES / FRAMES_A_POLL * 4 / 10, "the page got only {reports} reports");
        }
    }
    let means = least.map(|times| times.iter().sum::<Duration>() / FRAMES as u32);
    for ((_, name), mean) in CASES.iter().zip(means) {
        let added = 100.0 * (mean.div_duration_f64(means[0]) - 1.0);
        println!("{name:26} {mean:>8.1?} a frame {added:>+6.1}%");
    }
}

struct Night {
    game: Game,
    link: Option<Link>,
    page: Option<Workbench>,
}

impl Night {
    fn new(case: Case) -> Self {
        let (tuning, (_folder, file)) = (Tuning::default(), address_file());
        let mut game = Game::new(1, TOWNSFOLK, &tuning).unwrap();
        // The first frames, in which everyone starts and walks, would flatter the link.
        (0..100).for_each(|_| _ = game.tick().unwrap());
        if case == Case::NoLink {
            return Self { game, link: None, page: None };
        }
        let link = Link::at(&file);
        game.link(&link, &tuning);
        game.townsfolk.probe.pick(game.townsfolk.bodies[0].0);
        let page = (case != Case::NoPage).then(|| {
            let mut page = Workbench::open(&file);
            let reports = page.ask(&[], || {
                assert!(link.frame(Duration::ZERO));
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
        Self { game, link: Some(link), page }
    }

    /// The time that the game's thread spends in the next frame.
    fn frame(&mut self) -> Duration {
        let start = Instant::now();
        assert!(self.link.as_ref().is_none_or(|link| link.frame(FRAME)), "the game has been paused");
        self.game.tick().unwrap();
        self.game.serve().unwrap();
        start.elapsed()
    }
}
