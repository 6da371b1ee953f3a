//! Times `cargo check` and weighs the code of charts of 10, 100 and 1,000 states.

use std::error::Error;

use walkon_benches::build::{Project, Shape};
use walkon_benches::targets::{Target, Verdict};

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().skip(1).any(|argument| !argument.starts_with('-') && !"build".contains(&argument)) {
        return Ok(());
    }
    let scratch = env!("CARGO_TARGET_TMPDIR").as_ref();
    let (walkon, statig) = (Project::new(scratch, "walkon")?, Project::new(scratch, "statig")?);
    let (ours, theirs) = (walkon.clean_build()?, statig.clean_build()?);
    println!("Dependencies from nothing, s: walkon {ours:.1}, statig {theirs:.1}");
    let mut verdicts = vec![Verdict {
        subject: "Dependencies: walkon to statig".to_owned(),
        ours,
        theirs,
        target: Target::Within(1.25),
    }];

    for shape in [Shape::Flat, Shape::Deep, Shape::Wide] {
        for states in [10, 100, 1000] {
            let (ours, bytes) = (walkon.check(shape, states)?, walkon.code_size(shape, states)?);
            print!("{shape:?}, {states} states: check {ours:.2} s, code {:.1} kB", bytes as f64 / 1000.0);
            if shape == Shape::Flat && states > 10 {
                let theirs = statig.check(shape, states)?;
                print!("; statig's check {theirs:.2} s");
                let subject = format!("Check of {states} flat: walkon to statig");
                verdicts.push(Verdict { subject, ours, theirs, target: Target::Within(1.0) });
            }
            println!();
        }
    }
    verdicts.iter().for_each(|verdict| println!("{verdict}"));
    Ok(())
}
