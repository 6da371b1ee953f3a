//! `walkon-lab train`: from a CSV of decisions to a network file.

use std::fmt::Display;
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
    let setting = |name, help, default: &dyn Display| {
        let arg = Arg::new(name).long(name).value_name("N").allow_negative_numbers(true);
        arg.help(format!("{help} [default: {default}]"))
    };
    let defaults = Trainer::default();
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
            setting("hidden", "Neurons in each hidden layer", &defaults.hidden)
                .value_parser(value_parser!(usize)),
            setting("extra-layers", "Hidden layers after the first", &defaults.extra_layers)
                .value_parser(value_parser!(usize)),
            setting("seed", "The same seed gives the same network", &defaults.seed)
                .value_parser(value_parser!(u64)),
            setting("rate", "The learning rate", &defaults.rate).value_parser(value_parser!(f64)),
            setting("momentum", "The share of a step carried into the next", &defaults.momentum)
                .value_parser(value_parser!(f64)),
            setting("validation", "The share of rows held out", &defaults.validation)
                .value_parser(value_parser!(f64)),
            setting("epochs", "The most passes over the rows in a restart", &defaults.epochs)
                .value_parser(value_parser!(u32)),
            setting("target-loss", "End a restart at this validation loss", &defaults.target_loss)
                .value_parser(value_parser!(f64)),
            setting("restarts", "Train this many times and keep the best", &defaults.restarts)
                .value_parser(value_parser!(u32)),
        ])
}

pub fn run(arguments: &ArgMatches) -> Outcome {
    let path = |name| arguments.get_one::<PathBuf>(name).map(PathBuf::as_path);
    let (csv, out) = path("csv").zip(path("out")).ok_or("a CSV and `--out` are required")?;
    check_destination(out, [Some(csv), path("test")].into_iter().flatten())?;

    // Both files are read first, so that a bad cell does not waste a training run.
    let mut options = csv_options(arguments);
    let data = Dataset::read_csv(csv, &options)?;
    (options.inputs, options.outputs) = (data.input_names().to_vec(), data.output_names().to_vec());
    let test = path("test").map(|test| Dataset::read_csv(test, &options)).transpose()?;

    let trained = train_with_bar(&trainer(arguments), &data)?;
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
    let names = |name| arguments.get_many(name).into_iter().flatten().cloned().collect();
    let mut options = CsvOptions::default();
    options.inputs = names("inputs");
    options.outputs = names("outputs");
    options.header_row = arguments.get_one("header-row").copied();
    options.decimal = arguments.get_one::<String>("decimal").map(|mark| match mark.as_str() {
        "comma" => DecimalMark::Comma,
        _ => DecimalMark::Point,
    });
    options
}

fn trainer(arguments: &ArgMatches) -> Trainer {
    fn set<T: Copy + Send + Sync + 'static>(setting: &mut T, arguments: &ArgMatches, name: &str) {
        *setting = *arguments.get_one(name).unwrap_or(setting);
    }
    let mut trainer = Trainer::default();
    set(&mut trainer.hidden, arguments, "hidden");
    set(&mut trainer.extra_layers, arguments, "extra-layers");
    set(&mut trainer.seed, arguments, "seed");
    set(&mut trainer.rate, arguments, "rate");
    set(&mut trainer.momentum, arguments, "momentum");
    set(&mut trainer.validation, arguments, "validation");
    set(&mut trainer.epochs, arguments, "epochs");
    set(&mut trainer.target_loss, arguments, "target-loss");
    set(&mut trainer.restarts, arguments, "restarts");
    trainer
}

/// The bar is on standard error, and hides itself unless that is a terminal.
fn train_with_bar(trainer: &Trainer, data: &Dataset) -> Result<Trained, Box<dyn std::error::Error>> {
    let (epochs, restarts) = (u64::from(trainer.epochs), u64::from(trainer.restarts));
    let bar = ProgressBar::new(epochs * restarts)
        .with_style(ProgressStyle::with_template("{wide_bar} {msg}, {eta} left")?)
        .with_finish(ProgressFinish::AndClear);
    Ok(trainer.train_with(data, |now| {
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
