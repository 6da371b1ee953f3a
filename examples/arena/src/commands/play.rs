//! `play`: a match in a window.

use arena::play::Session;
use clap::{ArgMatches, Command};
use std::io::Write;

use super::Result;
use super::arguments::flag;
use super::lineup::{Kind, Lineup};

pub fn command() -> Command {
    Command::new("play")
        .about("Opens a window to watch a match, or to drive a tank")
        .args(Lineup::arguments())
        .arg(
            flag("drive")
                .conflicts_with("first")
                .help("Drive tank 0 yourself, with W, A, S, D, the left and right arrows, and Space"),
        )
}

pub fn run(arguments: &ArgMatches, _: &mut dyn Write) -> Result {
    let mut lineup = Lineup::new(arguments)?;
    if arguments.get_flag("drive") {
        lineup.kinds[0] = Kind::Manual;
    }
    open(Session::new(lineup.seed, move |seed| lineup.deal(seed))?)
}

#[cfg(feature = "play")]
use arena::play::window::open;

#[cfg(not(feature = "play"))]
fn open(_: Session) -> Result {
    // clap has accepted the arguments, so none of them needs quoting.
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let command = format!("cargo run --release -p arena --features play -- {}", arguments.join(" "));
    Err(format!("this build has no window. Run:\n\n    {command}").into())
}
