//! The `walkon-lab` command: a module for each subcommand.

mod train;

use std::process::ExitCode;

use clap::Command;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let command = Command::new("walkon-lab")
        .about("Offline tools for walkon NPCs")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(train::command());
    let outcome = match command.get_matches().subcommand() {
        Some(("train", arguments)) => train::run(arguments),
        _ => unreachable!("clap requires a known subcommand"),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
