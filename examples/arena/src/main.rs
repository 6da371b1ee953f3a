//! The arena's command line.

mod commands;

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

fn run() -> commands::Result {
    let mut out = BufWriter::new(io::stdout().lock());
    commands::run(&commands::command().get_matches(), &mut out)?;
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    match run() {
        Err(error) if !is_closed_pipe(&*error) => {
            // Unlike `eprintln!`, this does not panic when standard error is closed too.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
