//! `cargo walkon`, the command-line tool. It works from a project's source, and only `bind` builds the project.
//! `docs/cargo-walkon.md` is the manual.

mod bind;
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

/// A result whose error is a message for the user.
type Result<T = ExitCode> = std::result::Result<T, String>;

/// The exit code for errors. As with cargo, 1 is kept for a wrong command line, and for `fmt --check`.
const FAILURE: u8 = 101;

/// The compiler recurses into brackets, and the main thread's stack is small on Windows.
const STACK_BYTES: usize = 256 << 20;

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // Cargo passes `walkon` as the first argument. Add it if the program was run directly.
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
        Some(("bind", options)) => bind::run(options),
        Some(("import", options)) => import::run(options),
        Some((_, options)) => print(&options::completions(options)),
        None => Ok(ExitCode::FAILURE),
    }
}

/// Writes to stdout. A reader that closes the pipe early, such as `head`, is not an error.
fn print(text: &str) -> Result {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}
