//! `cargo walkon`: reads a project's source, and builds nothing. `docs/cargo-walkon.md` is the manual.

mod cargo;
mod check;
mod draw;
mod format;
mod import;
mod list;
mod open;
mod options;
mod project;
mod report;
mod rewrite;
mod source;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::ArgMatches;

/// The message of whatever has gone wrong.
type Result<T = ExitCode> = std::result::Result<T, String>;

/// As with cargo, 1 is for a wrong command line, and for `fmt --check`.
const FAILURE: u8 = 101;

/// The compiler recurses into brackets, and Windows gives the main thread little room.
const STACK_BYTES: usize = 256 << 20;

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // Cargo passes the name of the subcommand on.
    if arguments.get(1).is_none_or(|first| first != "walkon") {
        arguments.insert(1.min(arguments.len()), "walkon".into());
    }
    let matches = match options::cargo().try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(error) => {
            error.print().ok();
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        run(&matches).unwrap_or_else(|message| {
            report::error(&message);
            FAILURE.into()
        })
    });
    worker.ok().and_then(|worker| worker.join().ok()).unwrap_or(FAILURE.into())
}

fn run(matches: &ArgMatches) -> Result {
    match matches.subcommand().and_then(|(_, walkon)| walkon.subcommand()) {
        Some(("fmt", options)) => format::run(options),
        Some(("check", options)) => check::run(options),
        Some(("list", options)) => list::run(options),
        Some(("draw", options)) => draw::run(options),
        Some(("open", options)) => open::run(options),
        Some(("import", options)) => import::run(options),
        Some((_, options)) => print(&options::completions(options)),
        None => Ok(ExitCode::FAILURE),
    }
}

/// A reader that has had enough, such as `head`, is no failure.
fn print(text: &str) -> Result {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}
