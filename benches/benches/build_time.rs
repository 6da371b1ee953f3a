//! Times `cargo check` and weighs the code of charts of 10, 100 and 1,000 states.

use std::error::Error;

use walkon_benches::build::{Project, Shape};
use walkon_benches::targets::Verdict;

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().skip(1).any(|argument| !argument.starts_with('-') && !"build".contains(&argument)) {
        return Ok(());
    }
    let scratch = env!("CARGO_TARGET_TMPDIR").as_ref();
    let (walkon, statig) = (Project::new(scratch, "walkon")?, Project::new(scratch, "statig")?);
    let (ours, theirs) = (walkon.clean_build()?, statig.clean_build()?);
    println!("Dependencies from nothing, s: walkon {ours:.1}, statig {theirs:.1}");
    let mut verdicts = Vec::new();
    let mut compare =
        |subject: &str, ratio, target| verdicts.push(Verdict { subject: subject.to_owned(), ratio, target });
    compare("Dependencies: walkon to statig", ours / theirs, 2.5);

    for shape in [Shape::Flat, Shape::Deep, Shape::Wide] {
        let mut smaller = (0.0, 0);
        for states in [10, 100, 1000] {
            let (ours, bytes) = (walkon.check(shape, states)?, walkon.code_size(shape, states)?);
            print!("{shape:?}, {states} states: check {ours:.2} s, code {:.1} kB", bytes as f64 / 1000.0);
            if shape == Shape::Flat && states > 10 {
                let theirs = statig.check(shape, states)?;
                print!("; statig's check {theirs:.2} s");
                compare(&format!("Check of {states} flat: walkon to statig"), ours / theirs, 1.0);
            }
            if shape == Shape::Deep && states == 1000 {
                compare("Check of a deep tree: 1,000 states to 100", ours / smaller.0, 12.0);
                compare("Code of a deep tree: 1,000 states to 100", bytes as f64 / smaller.1 as f64, 15.0);
            }
            smaller = (ours, bytes);
            println!();
        }
    }
    verdicts.iter().for_each(|verdict| println!("{verdict}"));
    Ok(())
}
