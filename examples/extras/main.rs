//! Spawns a village from a seed, runs a day of it, and reports how its people differ.

mod census;
mod portrait;
mod report;
mod text;

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::{Arg, ArgMatches, Command, value_parser};
use walkon_examples::village::{Almanac, world::MINUTES_PER_DAY};

use census::Census;
use portrait::Portrait;

/// Memory does not grow with the count, but time does: this many take minutes.
const MAX_COUNT: u64 = 1_000_000;
/// How many villagers the crowd's report introduces one by one.
const INTRODUCED: u64 = 6;

fn command() -> Command {
    let number = |name: &'static str, value_name: &'static str| {
        Arg::new(name)
            .long(name)
            .value_name(value_name)
            .allow_negative_numbers(true)
            .value_parser(value_parser!(u64))
    };
    Command::new("extras").about("Spawns a village from a seed and runs a day of it").args([
        number("seed", "SEED").default_value("1").help("Decides the villagers, the weather and the wolf"),
        number("count", "COUNT")
            .default_value("10000")
            .value_parser(value_parser!(u64).range(..=MAX_COUNT))
            .help(format!("How many villagers to spawn, at most {MAX_COUNT}")),
        number("show", "INDEX").help("Show only this villager, in detail; any index will do"),
    ])
}

/// Writes the report to `out`, and returns the timings, which are no part of it.
fn run(arguments: &ArgMatches, out: &mut impl Write) -> Result<String, Box<dyn Error>> {
    let number = |name| arguments.get_one::<u64>(name).copied();
    let seed = number("seed").expect("it has a default");
    let count = number("count").expect("it has a default");
    let almanac = Almanac::new(seed)?;

    if let Some(index) = number("show") {
        let started = Instant::now();
        let portrait = Portrait::new(seed, index, &almanac)?;
        let elapsed = started.elapsed();
        portrait.write_in_detail(out, &almanac)?;
        out.flush()?;
        return Ok(format!("Spawning it and living its day took {elapsed:.1?}."));
    }

    let census = Census::take(seed, count, &almanac)?;
    let portraits = (0..count.min(INTRODUCED)).map(|index| Portrait::new(seed, index, &almanac));
    let portraits = portraits.collect::<Result<Vec<_>, _>>()?;
    report::write(out, seed, &almanac, &portraits, &census)?;
    out.flush()?;

    let (spawning, living) = (census.spawning_time, census.living_time);
    let ticks = count * MINUTES_PER_DAY as u64;
    Ok(format!(
        "Spawning took {spawning:.1?}. The day took {living:.1?}: {} ticks at {} ns each.",
        text::grouped(ticks),
        living.as_nanos() / u128::from(ticks.max(1)),
    ))
}

fn main() -> ExitCode {
    let arguments = command().get_matches();
    let outcome = run(&arguments, &mut BufWriter::new(io::stdout().lock()));
    let (message, code) = match outcome {
        Ok(timings) => (format!("\n{timings}"), ExitCode::SUCCESS),
        Err(error) if is_closed_pipe(&*error) => return ExitCode::SUCCESS,
        Err(error) => (format!("error: {error}"), ExitCode::FAILURE),
    };
    // Unlike `eprintln!`, this does not panic when standard error is closed too.
    let _ = writeln!(io::stderr(), "{message}");
    code
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn output(arguments: &str) -> String {
        let arguments = command().get_matches_from(format!("extras {arguments}").split(' '));
        let mut out = Vec::new();
        run(&arguments, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn output_depends_only_on_the_arguments() {
        assert_eq!(output("--count 20"), output("--count 20"));
        assert_ne!(output("--count 20"), output("--count 20 --seed 2"));
    }

    #[test]
    fn every_report_is_finite_and_fits_100_columns() {
        let last = format!("--seed {0} --show {0}", u64::MAX);
        for arguments in ["--count 0", "--count 1", "--count 200", "--show 3", &last] {
            for line in output(arguments).lines() {
                assert!(line.chars().count() <= 100 && !line.contains("NaN"), "{line}");
            }
        }
    }

    #[test]
    fn a_villager_shown_alone_is_the_one_in_the_crowd() {
        let (crowd, alone) = (output("--count 10"), output("--show 4"));
        let strip = alone.lines().find(|line| line.starts_with("  4 ")).unwrap();
        assert!(crowd.contains(strip));
    }

    #[test]
    fn an_absurd_count_is_refused() {
        assert!(command().try_get_matches_from(["extras", "--count", "99999999999"]).is_err());
    }
}
