//! Spawns a village from a seed, runs a day of it, and reports how its people differ.

mod census;
mod page;
mod portrait;
mod report;
mod text;

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use walkon::Tuning;
use walkon_examples::village::{Almanac, Villager, world::MINUTES_PER_DAY};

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
        number("explain", "INDEX").conflicts_with("show").help("List the draws that made this villager"),
        Arg::new("tuning")
            .long("tuning")
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .help("Take ranges, chances and weights from this TOML file"),
        Arg::new("html")
            .long("html")
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .conflicts_with_all(["explain", "print-tuning"])
            .help("Write an inspector page instead, with the day of villager 0 or of --show"),
        Arg::new("print-tuning")
            .long("print-tuning")
            .action(ArgAction::SetTrue)
            .help("Print a tuning file with the present numbers, to save and edit"),
    ])
}

fn read_tuning(path: &Path) -> Result<Tuning<Villager>, Box<dyn Error>> {
    let mut bytes = Vec::new();
    // Enough for `from_toml` to refuse a file that is too long, without reading all of it.
    File::open(path)?.take(2 << 20).read_to_end(&mut bytes)?;
    Ok(Tuning::from_toml(bytes)?)
}

/// Writes the report to `out`, and returns the timings, which are no part of it.
fn run(arguments: &ArgMatches, out: &mut impl Write) -> Result<String, Box<dyn Error>> {
    let number = |name| arguments.get_one::<u64>(name).copied();
    let seed = number("seed").expect("it has a default");
    let count = number("count").expect("it has a default");
    let almanac = Almanac::new(seed)?;
    let tuning = match arguments.get_one::<PathBuf>("tuning") {
        Some(path) => read_tuning(path).map_err(|error| format!("{}: {error}", path.display()))?,
        None => Tuning::default(),
    };

    if arguments.get_flag("print-tuning") {
        write!(out, "{}", tuning.to_toml())?;
        out.flush()?;
        return Ok("Save this as a file, edit it, and pass it to --tuning.".into());
    }
    if let Some(index) = number("explain") {
        writeln!(out, "{}", tuning.explain(seed, index)?)?;
        out.flush()?;
        return Ok("A rank is the share of all villagers whose draw is lower.".into());
    }

    if let Some(path) = arguments.get_one::<PathBuf>("html") {
        page::inspect(seed, number("show").unwrap_or(0), count, &tuning, &almanac)?.save(path)?;
        return Ok(format!("Wrote {}. Open it in a browser.", path.display()));
    }
    if let Some(index) = number("show") {
        let started = Instant::now();
        let portrait = Portrait::new(seed, index, &tuning, &almanac)?;
        let elapsed = started.elapsed();
        portrait.write_in_detail(out, &almanac)?;
        out.flush()?;
        return Ok(format!("Spawning it and living its day took {elapsed:.1?}."));
    }

    let census = Census::take(seed, count, &tuning, &almanac)?;
    let portraits = (0..count.min(INTRODUCED)).map(|index| Portrait::new(seed, index, &tuning, &almanac));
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
        for arguments in ["--count 0", "--count 1", "--count 200", "--show 3", "--explain 3", &last] {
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
    fn a_tuning_file_changes_the_village_and_the_printed_one_does_not() {
        let path = std::env::temp_dir().join(format!("walkon-extras-{}.toml", std::process::id()));
        let tuned = |file: &str| {
            std::fs::write(&path, file).unwrap();
            let arguments = ["extras", "--count", "20", "--tuning", path.to_str().unwrap()];
            let mut out = Vec::new();
            run(&command().get_matches_from(arguments), &mut out).unwrap();
            std::fs::remove_file(&path).unwrap();
            String::from_utf8(out).unwrap()
        };
        assert_eq!(tuned(&output("--print-tuning")), output("--count 20"));
        let report = tuned("[weights]\nvariant = { Farmer = 0, Merchant = 0 }");
        assert!(report.contains("Watchman") && !report.contains("Farmer"), "{report}");
    }

    #[test]
    fn an_absurd_count_is_refused() {
        assert!(command().try_get_matches_from(["extras", "--count", "99999999999"]).is_err());
    }
}
