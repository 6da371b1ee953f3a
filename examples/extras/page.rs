//! `--html`: one villager's day and the crowd's draws, in the inspector.

use std::error::Error;

use walkon::Tuning;
use walkon::trace::Recorder;
use walkon_examples::village::{Almanac, Day, Villager, mind::Routine, world::DAY_START};
use walkon_inspector::{Inspector, Population};

/// Far more entries than a day has.
const CAPACITY: usize = 200_000;

pub fn inspect(
    seed: u64,
    index: u64,
    count: u64,
    tuning: &Tuning<Villager>,
    almanac: &Almanac,
) -> Result<Inspector, Box<dyn Error>> {
    let mut day = Day::new(tuning.spawn(seed, index)?);
    let mut recorder = Recorder::new(CAPACITY);
    for &outdoors in almanac.minutes() {
        day.step(outdoors, &mut recorder)?;
    }
    Ok(Inspector::of_npc::<Villager>()
        .title(format!("Villager {index} of seed {seed}: a {}", day.villager.variant().name()))
        .chart::<Routine>()
        .trace(recorder.trace())
        .time_of_day(DAY_START)
        .population(Population::of(tuning, seed, [index].into_iter().chain(0..count))?))
}
