//! Times whole matches, from making the map to the outcome.

use std::error::Error;
use std::time::Instant;

use arena::ai::{Tank, default_tank};
use arena::game::{Match, Outcome};
use arena::world::{Map, rules};

const MATCHES: u64 = 200;

type Played = Result<Outcome, Box<dyn Error>>;

/// Two default tanks that cannot be wrecked, so that they fight, flee, repair and refuel until time is up.
fn two_minute_duel(seed: u64) -> Played {
    let mut game =
        Match::new(Map::generate(seed), vec![default_tank(seed, 0).into(), default_tank(seed, 1).into()])?;
    while !game.is_over() {
        game.step()?;
        for tank in game.tanks_mut() {
            tank.damage = tank.damage.min(rules::MAX_DAMAGE - 2.0 * rules::SHELL_DAMAGE);
        }
    }
    assert_eq!(game.world().ticks(), rules::TIME_LIMIT);
    Ok(game.outcome())
}

/// What a search plays: two varied tanks, until one is wrecked.
fn varied_duel(seed: u64) -> Played {
    let drivers = vec![Tank::spawn(seed, 0)?.into(), Tank::spawn(seed, 1)?.into()];
    Ok(Match::new(Map::generate(seed), drivers)?.run()?)
}

fn report(name: &str, play: fn(u64) -> Played) -> Result<(), Box<dyn Error>> {
    let (mut times, mut ticks, mut shots) = (Vec::new(), 0, 0);
    for seed in 0..MATCHES {
        let start = Instant::now();
        let outcome = play(seed)?;
        times.push(start.elapsed());
        ticks += u64::from(outcome.ticks);
        shots += outcome.tanks.iter().map(|tank| u64::from(tank.stats.shots)).sum::<u64>();
    }
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "{name}: median {median:.2?}, slowest {slowest:.2?}; {} ticks and {} shots on average",
        ticks / MATCHES,
        shots / MATCHES
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    report("Two-minute duel (target: under 50 ms)", two_minute_duel)?;
    report("Duel of varied tanks", varied_duel)
}
