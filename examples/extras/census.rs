//! Runs the crowd one villager at a time, and keeps only the totals.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};

use walkon::Tuning;
use walkon_examples::village::{
    Activity, Almanac, Day, Tally, Villager, VillagerNerve, VillagerParams, VillagerTrade, VillagerVariant,
};

use crate::text::{COLUMNS, MINUTES_PER_COLUMN};

/// A parameter as the report shows it.
pub struct Parameter {
    pub label: &'static str,
    /// The ends of its histogram.
    pub axis: (f64, f64),
    pub read: fn(&VillagerParams) -> f64,
}

impl Parameter {
    const fn new(label: &'static str, axis: (f64, f64), read: fn(&VillagerParams) -> f64) -> Self {
        Self { label, axis, read }
    }

    fn bin(&self, params: &VillagerParams) -> usize {
        let (low, high) = self.axis;
        let fraction = ((self.read)(params) - low) / (high - low);
        ((fraction * BINS as f64) as usize).min(BINS - 1)
    }
}

/// Two years of age to a bin, so that whole numbers leave no comb in their histogram.
const BINS: usize = 33;

pub const PARAMETERS: [Parameter; 13] = [
    Parameter::new("age (years)", (16.0, 82.0), |p| p.age.into()),
    Parameter::new("pace (m/s)", (0.6, 1.8), |p| p.pace.into()),
    Parameter::new("sight (m)", (50.0, 300.0), |p| p.sight.into()),
    Parameter::new("courage", (0.0, 1.0), |p| p.courage.into()),
    Parameter::new("sociability", (0.0, 1.0), |p| p.sociability.into()),
    Parameter::new("stamina (h)", (0.75, 4.0), |p| in_hours(p.stamina)),
    Parameter::new("digestion (h)", (4.0, 7.0), |p| in_hours(p.digestion)),
    Parameter::new("home (m)", (1000.0, 1900.0), |p| p.home.into()),
    Parameter::new("workplace (m)", (150.0, 1200.0), |p| p.workplace.into()),
    Parameter::new("wakes at (h)", (4.5, 13.0), |p| in_hours(p.wakes_at)),
    Parameter::new("morning (h)", (0.5, 4.5), |p| in_hours(p.morning)),
    Parameter::new("shift (h)", (7.0, 12.0), |p| in_hours(p.shift)),
    Parameter::new("evening (h)", (0.0, 8.0), |p| in_hours(p.evening)),
];

fn in_hours(duration: Duration) -> f64 {
    duration.as_secs_f64() / 3600.0
}

/// A label, and how to read its figure from a day's tally.
pub type Outcome = (&'static str, fn(&Tally) -> f64);

pub const OUTCOMES: [Outcome; 5] = [
    ("coins", |tally| tally.coins.into()),
    ("km", |tally| f64::from(tally.metres) / 1000.0),
    ("meals", |tally| tally.meals.into()),
    ("chats", |tally| tally.chats.into()),
    ("frights", |tally| tally.frights.into()),
];

/// What fills the slots that vary, with a dash for an empty one.
pub fn configuration(villager: &Villager) -> [&'static str; 4] {
    [
        match villager.trade() {
            VillagerTrade::Sickle(_) => "Sickle",
            VillagerTrade::Stall(_) => "Stall",
            VillagerTrade::Halberd(_) => "Halberd",
        },
        match villager.nerve() {
            VillagerNerve::Timid(_) => "Timid",
            VillagerNerve::Bold(_) => "Bold",
        },
        villager.ears().map_or("-", |_| "Ears"),
        villager.tongue().map_or("-", |_| "Tongue"),
    ]
}

/// The summed days of the villagers of one variant.
pub struct Group {
    pub count: u64,
    /// Villager-minutes, by activity and then by column of the day.
    pub minutes: [[u64; COLUMNS]; Activity::ALL.len()],
    pub outcomes: [f64; OUTCOMES.len()],
}

impl Group {
    const EMPTY: Self =
        Self { count: 0, minutes: [[0; COLUMNS]; Activity::ALL.len()], outcomes: [0.0; OUTCOMES.len()] };

    fn add(&mut self, mut day: Day, almanac: &Almanac) -> Result<(), walkon::StepError> {
        let mut minute = 0;
        day.live(almanac, |body| {
            self.minutes[body.activity() as usize][minute / MINUTES_PER_COLUMN] += 1;
            minute += 1;
        })?;
        self.count += 1;
        for (sum, (_, read)) in self.outcomes.iter_mut().zip(OUTCOMES) {
            *sum += read(&day.body.tally);
        }
        Ok(())
    }
}

/// The totals over a whole crowd.
pub struct Census {
    pub count: u64,
    pub histograms: [[u64; BINS]; PARAMETERS.len()],
    pub sums: [f64; PARAMETERS.len()],
    pub configurations: BTreeMap<(VillagerVariant, [&'static str; 4]), u64>,
    pub groups: BTreeMap<VillagerVariant, Group>,
    pub spawning_time: Duration,
    pub living_time: Duration,
}

impl Census {
    /// Spawns the first `count` villagers of `seed` and lives the day of each.
    pub fn take(
        seed: u64,
        count: u64,
        tuning: &Tuning<Villager>,
        almanac: &Almanac,
    ) -> Result<Self, Box<dyn Error>> {
        let mut census = Self {
            count,
            histograms: [[0; BINS]; PARAMETERS.len()],
            sums: [0.0; PARAMETERS.len()],
            configurations: BTreeMap::new(),
            groups: BTreeMap::new(),
            spawning_time: Duration::ZERO,
            living_time: Duration::ZERO,
        };
        for index in 0..count {
            let started = Instant::now();
            let day = Day::new(tuning.spawn(seed, index)?);
            census.spawning_time += started.elapsed();

            census.describe(&day.villager);

            let group = census.groups.entry(day.villager.variant());
            let started = Instant::now();
            group.or_insert(Group::EMPTY).add(day, almanac)?;
            census.living_time += started.elapsed();
        }
        Ok(census)
    }

    fn describe(&mut self, villager: &Villager) {
        for (index, parameter) in PARAMETERS.iter().enumerate() {
            self.histograms[index][parameter.bin(villager.params())] += 1;
            self.sums[index] += (parameter.read)(villager.params());
        }
        let key = (villager.variant(), configuration(villager));
        *self.configurations.entry(key).or_default() += 1;
    }
}
