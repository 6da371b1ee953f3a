//! `walkon-lab train`: from a CSV of decisions to a network file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use walkon_lab::train::{CsvOptions, Dataset, DecimalMark, Score, Trained, Trainer};

use crate::Outcome;

pub fn command() -> Command {
    let option = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let path = |arg: Arg| arg.value_parser(value_parser!(PathBuf));
    let names = |name, help| option(name, "NAMES", help).value_delimiter(',').action(ArgAction::Append);
    let setting = |name, help, default: &'static str| {
        option(name, "N", help).default_value(default).allow_negative_numbers(true)
    };
    Command::new("train")
        .about("Train a neural network on a CSV of recorded decisions")
        .args([
            path(Arg::new("csv").value_name("CSV").help("The decisions, one to a row")).required(true),
            path(option("out", "FILE", "Where to write the network")).short('o').required(true),
            path(option("test", "CSV", "Other decisions, to score the network on")),
        ])
        .next_help_heading("Reading")
        .args([
            names("inputs", "The input columns, in order [default: all but the outputs]"),
            names("outputs", "The output columns [default: the last]"),
            option("header-row", "N", "The row of the column names, if in doubt")
                .value_parser(value_parser!(usize)),
            option("decimal", "MARK", "The decimal mark, if in doubt").value_parser(["point", "comma"]),
        ])
        .next_help_heading("Training")
        .args([
            setting("hidden", "Neurons in each hidden layer", "8").value_parser(value_parser!(usize)),
            setting("extra-layers", "Hidden layers after the first", "0").value_parser(value_parser!(usize)),
            setting("seed", "The same seed gives the same network", "0").value_parser(value_parser!(u64)),
            setting("rate", "The learning rate", "0.05").value_parser(value_parser!(f64)),
            setting("momentum", "The share of a step carried into the next", "0.9")
                .value_parser(value_parser!(f64)),
            setting("validation", "The share of rows held out", "0.2").value_parser(value_parser!(f64)),
            setting("epochs", "The most passes over the rows in a restart", "500")
                .value_parser(value_parser!(u32)),
            setting("target-loss", "End a restart at this validation loss", "0.0001")
                .value_parser(value_parser!(f64)),
            setting("restarts", "Train this many times and keep the best", "4")
                .value_parser(value_parser!(u32)),
        ])
}

pub fn run(arguments: &ArgMatches) -> Outcome {
    let path = |name| arguments.get_one::<PathBuf>(name).map(PathBuf::as_path);
    let (csv, out) = path("csv").zip(path("out")).ok_or("a CSV and `--out` are required")?;
    check_destination(out, [Some(csv), path("test")].into_iter().flatten())?;

    // Both files are read first, so that a bad cell does not waste a training run.
    let options = csv_options(arguments);
    let data = Dataset::load_csv(csv, &options)?;
    let options = options.inputs(data.input_names()).outputs(data.output_names());
    let test = path("test").map(|test| Dataset::load_csv(test, &options)).transpose()?;

    let trained = train_with_bar(arguments, &data)?;
    let test = test.map(|test| trained.score(&test)).transpose()?;
    trained.save(out)?;
    match report(&mut io::stdout().lock(), &trained, &data, test, out) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn check_destination<'a>(out: &Path, mut sources: impl Iterator<Item = &'a Path>) -> Outcome {
    let folder = out.parent().filter(|folder| !folder.as_os_str().is_empty());
    let fault = match out.canonicalize() {
        Ok(out) if sources.any(|source| source.canonicalize().is_ok_and(|source| source == out)) => {
            "the network would overwrite the decisions"
        }
        Ok(out) if out.is_dir() => "this is a folder, and `--out` takes a file",
        _ if folder.is_some_and(|folder| !folder.is_dir()) => "its folder does not exist",
        _ => return Ok(()),
    };
    Err(format!("{}: {fault}", out.display()).into())
}

fn csv_options(arguments: &ArgMatches) -> CsvOptions {
    let names = |name| arguments.get_many::<String>(name).into_iter().flatten();
    let mut options = CsvOptions::new().inputs(names("inputs")).outputs(names("outputs"));
    if let Some(&row) = arguments.get_one("header-row") {
        options = options.header_row(row);
    }
    match arguments.get_one::<String>("decimal").map(String::as_str) {
        Some("comma") => options.decimal(DecimalMark::Comma),
        Some(_) => options.decimal(DecimalMark::Point),
        None => options,
    }
}

fn trainer(arguments: &ArgMatches) -> Trainer {
    Trainer::new()
        .hidden(value(arguments, "hidden"))
        .extra_layers(value(arguments, "extra-layers"))
        .seed(value(arguments, "seed"))
        .rate(value(arguments, "rate"))
        .momentum(value(arguments, "momentum"))
        .validation(value(arguments, "validation"))
        .epochs(value(arguments, "epochs"))
        .target_loss(value(arguments, "target-loss"))
        .restarts(value(arguments, "restarts"))
}

fn value<T: Copy + Send + Sync + 'static>(arguments: &ArgMatches, name: &str) -> T {
    *arguments.get_one(name).expect("it has a default")
}

/// The bar is on standard error, and hides itself unless that is a terminal.
fn train_with_bar(arguments: &ArgMatches, data: &Dataset) -> Result<Trained, Box<dyn std::error::Error>> {
    let [epochs, restarts] = ["epochs", "restarts"].map(|name| u64::from(value::<u32>(arguments, name)));
    let bar = ProgressBar::new(epochs * restarts)
        .with_style(ProgressStyle::with_template("{wide_bar} {msg}, {eta} left")?)
        .with_finish(ProgressFinish::AndClear);
    Ok(trainer(arguments).run_with(data, |now| {
        bar.set_position(u64::from(now.restart - 1) * epochs + u64::from(now.epoch));
        bar.set_message(format!("restart {} of {restarts}, best loss {:.5}", now.restart, now.best_loss));
    })?)
}

fn report(
    to: &mut impl Write,
    trained: &Trained,
    data: &Dataset,
    test: Option<Score>,
    out: &Path,
) -> io::Result<()> {
    let Trained { restart, epoch, .. } = trained;
    writeln!(to, "Wrote {}, from epoch {epoch} of restart {restart}.\n", out.display())?;
    writeln!(to, "type     {}", trained.shape())?;
    writeln!(to, "inputs   {:?}", data.input_names())?;
    writeln!(to, "outputs  {:?}\n", data.output_names())?;
    writeln!(to, "{:10} {:>8} {:>9} {:>9}", "", "rows", "loss", "accuracy")?;
    let scores = [("training", Some(trained.training)), ("validation", trained.validation), ("test", test)];
    for (name, score) in scores {
        if let Some(Score { rows, loss, accuracy, .. }) = score {
            writeln!(to, "{name:10} {rows:8} {loss:9.5} {:8.2}%", 100.0 * accuracy)?;
        }
    }
    Ok(())
}
