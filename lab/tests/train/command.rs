use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use walkon_lab::train::{CsvOptions, Dataset, Trainer};

use crate::FIXTURES;

/// The exit code, standard output and standard error.
fn train(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_walkon-lab"));
    let output = command.current_dir(folder).arg("train").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(format!("{FIXTURES}/duel.csv"), folder.path().join("duel.csv")).unwrap();
    fs::write(folder.path().join("duel.network"), "old").unwrap();
    folder
}

#[test]
fn it_writes_the_network_and_reports_on_a_test_file() {
    let folder = folder();
    let last_is_wrong = "won;enemy_health;health\nyes;10;90\nno;90;10\nyes;20;70\nyes;95;5\n";
    fs::write(folder.path().join("test.csv"), last_is_wrong).unwrap();
    let (code, report, errors) = train(folder.path(), "duel.csv --out duel.network --test test.csv");
    assert_eq!((code, &*errors), (Some(0), ""));
    assert!(
        report.contains("type     Network<2, 8, 1>\ninputs   [\"health\", \"enemy_health\"]\n"),
        "{report}"
    );
    assert!(report.contains("\ntest              4 ") && report.ends_with(" 75.00%\n"), "{report}");
    let written = fs::read(folder.path().join("duel.network")).unwrap();
    assert_eq!(written, fs::read(format!("{FIXTURES}/duel.network")).unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn the_settings_reach_the_trainer() {
    let folder = folder();
    let settings = "--hidden 3 --extra-layers 1 --seed 5 --rate 0.2 --momentum 0.5 --validation 0.3 \
                    --epochs 40 --target-loss 0.03 --restarts 2";
    assert_eq!(train(folder.path(), &format!("duel.csv -o duel.network {settings}")).0, Some(0));
    let trainer = Trainer::new().hidden(3).extra_layers(1).seed(5).rate(0.2).momentum(0.5);
    let trainer = trainer.validation(0.3).epochs(40).target_loss(0.03).restarts(2);
    let data = Dataset::load_csv(folder.path().join("duel.csv"), &CsvOptions::new()).unwrap();
    assert_eq!(fs::read(folder.path().join("duel.network")).unwrap(), trainer.run(&data).unwrap().as_bytes());
}

#[test]
fn the_defaults_are_the_trainers() {
    let help = train(Path::new("."), "--help").1;
    let settings = format!("{:?}", Trainer::new());
    for setting in settings.trim_start_matches("Trainer { ").trim_end_matches(" }").split(", ") {
        let (name, value) = setting.split_once(": ").unwrap();
        let entry = help.split_once(&format!("--{} <N>", name.replace('_', "-"))).unwrap().1;
        assert!(entry.split_once("[default: ").unwrap().1.starts_with(&format!("{value}]")), "{setting}");
    }
}

#[test]
fn a_failure_is_told_and_loses_nothing() {
    let folder = folder();
    fs::write(folder.path().join("bad.csv"), "health,enemy_health,won\n1,,yes\n").unwrap();
    for (arguments, message) in [
        ("duel.csv -o duel.network --test bad.csv", "bad.csv: row 2, column B: `enemy_health` is empty"),
        ("duel.csv -o ./duel.csv", "./duel.csv: the network would overwrite the decisions"),
        ("duel.csv -o no/duel.network", "no/duel.network: its folder does not exist"),
    ] {
        assert_eq!(train(folder.path(), arguments), (Some(1), String::new(), format!("error: {message}\n")));
    }
    assert_eq!(fs::read(folder.path().join("duel.network")).unwrap(), b"old");
}
