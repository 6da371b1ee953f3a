//! A soldier's watch: home, patrol, attack and retreat, by fuzzy rules, a network and steering.

mod duel;
mod field;
mod mind;

use std::error::Error;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};
use walkon::prelude::*;

use field::Field;
use mind::{Soldier, chance_to_win};

const TICK: Duration = Duration::from_millis(50);
const WATCH: Duration = Duration::from_secs(300);

fn command() -> Command {
    let seed = Arg::new("seed").long("seed").value_name("SEED").global(true).default_value("2");
    let count = Arg::new("count").long("count").value_name("COUNT").default_value("10000");
    Command::new("soldier")
        .about("Follows one soldier through a five-minute watch")
        .arg(seed.value_parser(value_parser!(u64)).help("Decides the soldier and the raiders, or the duels"))
        .subcommand(
            Command::new("duels")
                .about("Prints simulated duels as CSV, to train the soldier's network on")
                .arg(count.value_parser(value_parser!(u64).range(..=1_000_000)).help("How many duels")),
        )
}

/// Runs the watch, and calls `changed` whenever the soldier's innermost state is a new one.
fn keep_watch(
    seed: u64,
    mut changed: impl FnMut(Duration, &'static str, &Soldier, &Field) -> io::Result<()>,
) -> Result<Field, Box<dyn Error>> {
    let mut soldier = Soldier::spawn(seed, 0)?;
    let mut field = Field::new(seed, soldier.params().speed)?;
    let (mut time, mut last) = (Duration::ZERO, None);
    while time < WATCH && !soldier.is_finished() {
        field.tick(TICK)?;
        soldier.tick(&mut field, TICK)?;
        time += TICK;
        if let Some(state) = soldier.mind().active().last().filter(|&state| Some(state) != last) {
            changed(time, state.name(), &soldier, &field)?;
            last = Some(state);
        }
    }
    Ok(field)
}

fn run(arguments: &ArgMatches, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let seed = *arguments.get_one("seed").expect("it has a default");
    if let Some(duels) = arguments.subcommand_matches("duels") {
        duel::write_csv(out, seed, *duels.get_one("count").expect("it has a default"))?;
        return Ok(out.flush()?);
    }
    writeln!(out, " time  state    position    health  ammo  will to fight  chance to win")?;
    let field = keep_watch(seed, |time, state, soldier, field| {
        // Adding zero turns -0 into 0.
        let (own, at) = (&field.own.fighter, field.own.legs.position.round() + 0.0);
        let will = soldier.mind().data().morale.will_to_fight(field);
        let (time, health, ammo) = (time.as_secs_f32(), own.health.max(0.0), own.ammo);
        write!(
            out,
            "{time:4.0}s  {state:7}  {:4.0} {:4.0}   {health:6.0}  {ammo:4}  {will:13.0}",
            at.x, at.y
        )?;
        match chance_to_win(field) {
            Some(chance) => writeln!(out, "  {:12.0}%", 100.0 * chance),
            None => writeln!(out),
        }
    })?;
    writeln!(out, "\nRaiders beaten: {} of {}.", field.raiders_beaten, field.raiders_met)?;
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    match run(&command().get_matches(), &mut BufWriter::new(io::stdout().lock())) {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_network_calls_duels_that_it_did_not_train_on() {
        let duels = (0..2000).map(|index| duel::simulate(3, index).unwrap());
        let right = duels.filter(|&(inputs, won)| mind::DUELS.decide(inputs) == Ok(won)).count();
        assert!(right > 1720, "{right} of 2000");
    }

    #[test]
    fn soldiers_make_every_move_and_never_flicker() {
        let mut moves = BTreeSet::new();
        for seed in 0..20 {
            let mut log = Vec::new();
            let note = |time, state, _: &_, _: &_| {
                log.push((time, state));
                Ok(())
            };
            keep_watch(seed, note).unwrap();
            moves.extend(log.windows(2).map(|pair| (pair[0].1, pair[1].1)).filter(|&(_, to)| to != "Fallen"));
            let is_flicker = |three: &[(Duration, &str)]| {
                three[0].1 == three[2].1 && three[2].0 - three[1].0 < Duration::from_millis(500)
            };
            assert!(!log.windows(3).any(is_flicker), "seed {seed}: {log:?}");
        }
        let expected = [
            ("Attack", "Patrol"),
            ("Attack", "Retreat"),
            ("Home", "Patrol"),
            ("Patrol", "Attack"),
            ("Patrol", "Retreat"),
            ("Retreat", "Home"),
        ];
        assert_eq!(Vec::from_iter(moves), expected);
    }
}
