//! The time from saving a chart to 10,000 townsfolk running it, through the real `cargo-walkon`, which must be on the path.
//!
//! `docs/live.md` has the command, under "Cost".

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use heist::world::{FRAME, Game};
use walkon::__private::reload::{self, Report};
use walkon::Tuning;
use walkon_live::Link;

const TOWNSFOLK: usize = 10_000;
const SAVES: usize = 15;
const FRAME_TIME: Duration = Duration::from_micros(16_667);
const PATIENCE: Duration = Duration::from_secs(30);
const CHARTS: &str = "examples/heist/src/charts";

/// A name, a piece of `townie.rs`, and what takes its place, with `#` for the number of the save.
const EDITS: [(&str, &str, &str); 2] = [
    ("a changed delay", "after 3s => succeed", "after #ms => succeed"),
    ("a new state", "state Cowering {", "state Dancing# {} state Cowering { after 1s => Dancing#;"),
];

fn main() {
    if !reload::IS_ON {
        return eprintln!("Only a debug build reloads: add `--profile dev`.");
    }
    let folder = tempfile::tempdir().unwrap();
    copy_charts(folder.path());
    let _tool = Tool::start(folder.path());
    let mut night = Night::new(&folder.path().join("target/walkon/live.json"));
    night.play_for(Duration::from_secs(3));
    println!("a compiled frame: {}", summary(night.play_for(Duration::from_secs(1))));

    let file = folder.path().join(CHARTS).join("townie.rs");
    let source = fs::read_to_string(&file).unwrap();
    for (name, old, new) in EDITS {
        assert!(source.contains(old), "`townie.rs` has no `{old}`");
        let (mut taken, mut running, mut frames) = (Vec::new(), Vec::new(), Vec::new());
        for save in 1..=SAVES {
            let (before, start) = (life().reloads, Instant::now());
            fs::write(&file, source.replace(old, &new.replace('#', &save.to_string()))).unwrap();
            while life().reloads == before || life().carried < TOWNSFOLK {
                assert!(start.elapsed() < PATIENCE, "the game has not reloaded: {:?}", life().refusals);
                night.frame(|| {
                    if taken.len() < save && life().reloads > before {
                        taken.push(start.elapsed());
                    }
                });
            }
            running.push(start.elapsed());
            frames.append(&mut night.play_for(Duration::from_millis(400)));
        }
        println!("{name}:\n  taken after {}", summary(taken));
        println!("  run by all after {}\n  a later frame: {}", summary(running), summary(frames));
    }
}

fn life() -> Report {
    reload::reports().into_iter().find(|report| report.path == "heist::charts::townie::Life").unwrap()
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("{:.0?} (median; at most {:.0?})", times[times.len() / 2], times[times.len() - 1])
}

fn copy_charts(root: &Path) {
    fs::create_dir_all(root.join(CHARTS)).unwrap();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/charts")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), root.join(CHARTS).join(entry.file_name())).unwrap();
    }
    for (path, text) in [
        ("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['examples/heist']\n"),
        ("examples/heist/Cargo.toml", "[package]\nname = 'heist'\nedition = '2024'\n"),
        ("examples/heist/src/lib.rs", "pub mod charts;\n"),
    ] {
        fs::write(root.join(path), text).unwrap();
    }
}

struct Tool(Child);

impl Tool {
    fn start(root: &Path) -> Self {
        let mut command = Command::new("cargo-walkon");
        command.args(["open", "--no-browser"]).current_dir(root).env("CARGO_TARGET_DIR", root.join("target"));
        Self(command.stdout(Stdio::null()).spawn().expect("`cargo-walkon` should be on the path"))
    }
}

impl Drop for Tool {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Night {
    game: Game,
    link: Link,
    next_frame: Instant,
}

impl Night {
    fn new(address_file: &Path) -> Self {
        let (tuning, link) = (Tuning::default(), Link::at(address_file));
        let mut game = Game::new(1, TOWNSFOLK, &tuning).unwrap();
        game.link(&link, &tuning);
        Self { game, link, next_frame: Instant::now() }
    }

    fn play_for(&mut self, time: Duration) -> Vec<Duration> {
        let start = Instant::now();
        std::iter::from_fn(|| (start.elapsed() < time).then(|| self.frame(|| {}))).collect()
    }

    /// Waits for the next frame's turn, plays it, and returns the time that it took.
    fn frame(&mut self, before_tick: impl FnOnce()) -> Duration {
        thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        let start = Instant::now();
        self.next_frame = start + FRAME_TIME;
        assert!(self.link.frame(FRAME), "the game has been paused");
        before_tick();
        self.game.tick().unwrap();
        self.game.serve().unwrap();
        start.elapsed()
    }
}
