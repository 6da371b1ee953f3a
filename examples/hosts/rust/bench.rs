//! Times a tick of 100,000 guards on a plain `Crowd`. `c/bench.c` does the same through the C interface.

use std::time::{Duration, Instant};

use guards::{Cx, Guard, Senses, Watch};
use walkon::{Crowd, crowd::Outcome};

const GUARDS: u32 = 100_000;
const FRAMES: usize = 2000;

fn main() -> Result<(), walkon::SpawnError> {
    let (mut crowd, mut watch, mut outcome) =
        (Crowd::<Guard>::spawn(7, GUARDS)?, Watch::default(), Outcome::new());
    let distance = |row| if row % 10_000 == 0 { 1.0 } else { 99.0 };
    let senses =
        Vec::from_iter((0..GUARDS).map(|row| Senses { distance: distance(row), ..Senses::default() }));
    let (mut times, mut events) = (Vec::new(), 0);
    for _ in 0..FRAMES {
        let start = Instant::now();
        crowd.tick(Duration::from_millis(16), &mut outcome, |me, turn| {
            turn.play(&mut Cx { me, senses: &senses[me.index()], watch: &mut watch })
        });
        events += outcome.emitted.drain(..).count();
        times.push(start.elapsed());
    }
    times.sort();
    println!("Rust: {} us a tick, {events} events", times[FRAMES / 2].as_micros());
    Ok(())
}
