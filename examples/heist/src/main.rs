//! Plays one night without a window, and tells what happened.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fs, process::ExitCode, thread};

use clap::{ArgMatches, Command, arg, value_parser};
use heist::charts::{Event, guard::Guard};
use heist::replay::Replay;
use heist::world::{EarlierGame, FRAME, Game};
use walkon::{Ending, Tuning};
use walkon_live::Link;

fn main() -> ExitCode {
    let command = Command::new("heist").about("A thief in a town at night").args([
        arg!(--seed <N> "Which night").default_value("1").value_parser(value_parser!(u64)),
        arg!(--townsfolk <N> "How many")
            .default_value("5000")
            .value_parser(value_parser!(u32).range(1..=100_000)),
        arg!(--tuning <FILE> "Tune the guards").value_parser(value_parser!(PathBuf)),
        arg!(--html <FILE> "Write a page that replays the night").value_parser(value_parser!(PathBuf)),
        arg!(--reload <N> "Save and load the world every N frames")
            .value_parser(value_parser!(u32).range(1..)),
        arg!(--live "Play in real time, linked to `cargo walkon open`")
            .conflicts_with_all(["reload", "html"]),
        arg!(--carry <FILE> "Go on with the night in this file, if there is one. Enter saves it there and quits.")
            .requires("live")
            .value_parser(value_parser!(PathBuf)),
        arg!(--pick <GUARD> "Have the workbench watch this guard")
            .requires("live")
            .value_parser(value_parser!(u8).range(..12)),
    ]);
    match play(&command.get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn play(options: &ArgMatches) -> Result<(), Box<dyn Error>> {
    let seed: u64 = *options.get_one("seed").expect("it has a default");
    let townsfolk: u32 = *options.get_one("townsfolk").expect("it has a default");
    let in_file = |path: &PathBuf, error: &dyn Error| format!("{}: {error}", path.display());
    let tuning = match options.get_one("tuning") {
        Some(path) => Tuning::from_toml(fs::read(path).map_err(|error| in_file(path, &error))?)
            .map_err(|error| in_file(path, &error))?,
        None => Tuning::default(),
    };
    let carry = options.get_one::<PathBuf>("carry");
    let mut game = match carry.filter(|path| path.exists()) {
        Some(path) => resume(path, &tuning).map_err(|error| in_file(path, &*error))?,
        None => Game::new(seed, townsfolk as usize, &tuning)?,
    };
    let title = format!("Night {seed}, with {townsfolk} townsfolk");
    let mut page = options.get_one::<PathBuf>("html").map(|path| (path, Replay::new(title, &game)));
    let (mut out, mut busy) = (io::stdout().lock(), Duration::ZERO);
    let link =
        options.get_flag("live").then(|| link(&mut game, &tuning, options.get_one("pick"))).transpose()?;
    let enter = carry.map(|path| (path, wait_for_enter()));

    while game.ending().is_none() {
        if let Some((path, enter)) = &enter
            && enter.try_recv().is_ok()
        {
            fs::write(path, serde_json::to_vec(&game)?).map_err(|error| in_file(path, &error))?;
            eprintln!("saved frame {} to {}", game.town.frame, path.display());
            return Ok(());
        }
        let start = Instant::now();
        let mut news =
            if link.as_ref().is_none_or(|link| link.frame(FRAME)) { game.tick()? } else { Vec::new() };
        news.extend(game.serve()?);
        busy += start.elapsed();
        if link.is_some() {
            thread::sleep(FRAME.saturating_sub(start.elapsed()));
        }

        let mut lines: Vec<_> = news.iter().filter_map(|(key, event)| story(key.index(), event)).collect();
        lines.extend(game.ending().map(|ending| match ending {
            Ending::Success => "the thief escapes".into(),
            Ending::Failure => "the thief is caught".into(),
        }));
        let (hour, minute) = game.town.time();
        lines.iter().try_for_each(|line| writeln!(out, "{hour:02}:{minute:02} {line}"))?;

        if let Some((_, replay)) = &mut page
            && (game.town.frame.is_multiple_of(5) || game.ending().is_some())
        {
            replay.record(&game);
        }
        if options.get_one("reload").is_some_and(|&frames| game.town.frame.is_multiple_of(frames)) {
            game = serde_json::from_str(&serde_json::to_string(&game)?)?;
        }
    }
    eprintln!("{} frames, of {:.0?} each", game.town.frame, busy / game.town.frame);
    if let Some((path, replay)) = page {
        fs::write(path, replay.to_html()?).map_err(|error| in_file(path, &error))?;
    }
    Ok(())
}

/// Loads a night that this build or an earlier one has saved.
fn resume(path: &Path, tuning: &Tuning<Guard>) -> Result<Game, Box<dyn Error>> {
    let save = fs::read(path)?;
    let earlier: EarlierGame = tuning.while_loading(|| serde_json::from_slice(&save))?;
    earlier.repairs().for_each(|repair| eprintln!("repaired: {repair}"));
    let game = earlier.resume();
    eprintln!("going on from frame {}", game.town.frame);
    Ok(game)
}

fn wait_for_enter() -> Receiver<()> {
    let (sender, receiver) = channel();
    thread::spawn(move || io::stdin().lines().next().map(|_| sender.send(())));
    receiver
}

fn link(game: &mut Game, tuning: &Tuning<Guard>, pick: Option<&u8>) -> Result<Link, &'static str> {
    if !cfg!(debug_assertions) {
        return Err("a release build has no link to the workbench: run it without `--release`");
    }
    let link = Link::new();
    game.link(&link, tuning);
    if let Some(&guard) = pick {
        game.guards.probe.pick(game.guards.bodies[usize::from(guard)].0);
    }
    Ok(link)
}

fn story(sender: usize, event: &Event) -> Option<String> {
    Some(match event {
        Event::Shout(_) => format!("guard {sender} calls for help"),
        Event::Shove(guard) => format!("the thief shoves guard {}", guard.index()),
        Event::Clang => "the thief forces the vault, and wakes the warden".into(),
        Event::Yield => "the warden yields".into(),
        _ => return None,
    })
}
