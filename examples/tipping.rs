//! The tipping problem: three fuzzy rules turn marks for a meal into a tip.
//!
//! `cargo run --release --example tipping -- 6.5 9.8`

use std::process::ExitCode;

use clap::{Arg, Command};
use walkon::fuzzy::FuzzyError;

walkon::fuzzy! {
    rules Tipping {
        input quality { poor: triangle(0, 0, 5), average: triangle(0, 5, 10), good: triangle(5, 10, 10) }
        input service { poor: triangle(0, 0, 5), average: triangle(0, 5, 10), good: triangle(5, 10, 10) }
        output tip in 0..=25 {
            low: triangle(0, 0, 13),
            medium: triangle(0, 13, 25),
            high: triangle(13, 25, 25),
        }

        if quality is poor or service is poor then tip is low;
        if service is average then tip is medium;
        if service is good or quality is good then tip is high;
    }
}

fn main() -> ExitCode {
    let argument =
        |name, help| Arg::new(name).help(help).required(true).allow_hyphen_values(true).value_parser(mark);
    let arguments = Command::new("tipping")
        .about("Works out a tip, in per cent, by fuzzy rules")
        .arg(argument("QUALITY", "The food, from 0 to 10"))
        .arg(argument("SERVICE", "The service, from 0 to 10"))
        .get_matches();
    let [quality, service] =
        ["QUALITY", "SERVICE"].map(|name| *arguments.get_one(name).expect("it is required"));
    match report(quality, service) {
        Ok(text) => {
            println!("{text}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn mark(text: &str) -> Result<f64, &'static str> {
    let mark = text.trim().parse().ok().filter(|mark| (0.0..=10.0).contains(mark));
    mark.ok_or("expected a number from 0 to 10, such as 6.5")
}

fn report(quality: f64, service: f64) -> Result<String, FuzzyError> {
    let tip = Tipping::default().infer(TippingInputs { quality, service })?.tip;
    let degrees = format!("low {:.3}, medium {:.3}, high {:.3}", tip.low, tip.medium, tip.high);
    Ok(format!("The rules conclude: {degrees}\nThe tip, in per cent:\n{:.6}", tip.centroid()?))
}

#[test]
fn the_last_line_is_the_tip_that_scikit_fuzzy_gives() {
    for (quality, service, tip) in [
        (6.5, 9.8, "19.857759"),
        (2.0, 3.0, "10.844925"),
        (9.0, 1.0, "12.368000"),
        (0.0, 0.0, "4.333333"),
        (5.0, 5.0, "12.666667"),
        (10.0, 10.0, "21.000000"),
    ] {
        assert_eq!(report(quality, service).unwrap().lines().last(), Some(tip));
    }
}

#[test]
fn only_marks_from_0_to_10_are_taken() {
    assert_eq!(["0", "10", " 6.5"].map(mark), [Ok(0.0), Ok(10.0), Ok(6.5)]);
    assert!(["", "-1", "10.1", "NaN", "inf", "6,5", "good"].iter().all(|text| mark(text).is_err()));
}
