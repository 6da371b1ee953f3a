//! One villager and its day.

use std::error::Error;
use std::io::{self, Write};

use walkon::{Machine, Tuning};
use walkon_examples::village::world::{GATE, MARKET, TAVERN};
use walkon_examples::village::{Activity, Almanac, Day, Outdoors, Villager};

use crate::census::{OUTCOMES, PARAMETERS, configuration};
use crate::text::{MINUTES_PER_COLUMN, clock, heading, hours, row, ruler};

/// A villager after its day, with what it did and where it was in each minute.
pub struct Portrait {
    seed: u64,
    index: u64,
    day: Day,
    minutes: Vec<(Activity, f32)>,
}

impl Portrait {
    /// Spawns villager `index` of `seed` and lives its day.
    pub fn new(
        seed: u64,
        index: u64,
        tuning: &Tuning<Villager>,
        almanac: &Almanac,
    ) -> Result<Self, Box<dyn Error>> {
        let mut day = Day::new(tuning.spawn(seed, index)?);
        let mut minutes = Vec::new();
        day.live(almanac, |body| minutes.push((body.activity(), body.position)))?;
        Ok(Self { seed, index, day, minutes })
    }

    /// Everything about it: parameters, day, and diary.
    pub fn write_in_detail(&self, out: &mut impl Write, almanac: &Almanac) -> io::Result<()> {
        let villager = &self.day.villager;
        let variant = villager.variant().name();
        writeln!(out, "Villager {} of seed {}: a {variant}", self.index, self.seed)?;

        heading(out, "Parameters")?;
        for parameter in &PARAMETERS {
            let value = format!("{:7.2}", (parameter.read)(villager.params()));
            row(out, parameter.label, value.trim_end_matches(".00"))?;
        }
        let minds_rain = if villager.params().minds_rain { "yes" } else { "no" };
        row(out, "minds rain", &format!("{minds_rain:>4}"))?;
        for quirk in villager.routine().data().quirks() {
            row(out, "quirk", quirk)?;
        }

        heading(out, "Day")?;
        write_days(out, almanac, std::slice::from_ref(self))?;

        heading(out, "Diary")?;
        let mut minute = 0;
        for spell in self.minutes.chunk_by(|a, b| a.0 == b.0) {
            let (activity, position) = spell[spell.len() - 1];
            let (start, length) = (clock(minute), hours(spell.len() as f64));
            let preposition = if activity == Activity::Walking { "to" } else { "at" };
            let (activity, place) = (format!("{activity:?}"), self.place(position));
            writeln!(out, "  {start}  {length:>5}  {activity:<10}  {preposition} {place}")?;
            minute += spell.len();
        }
        Ok(())
    }

    fn place(&self, position: f32) -> String {
        let params = self.day.villager.params();
        let places = [
            (params.home, "its house"),
            (GATE, "the gate"),
            (MARKET, "the market"),
            (TAVERN, "the tavern"),
            (params.workplace, "its field"),
        ];
        match places.iter().find(|(place, _)| *place == position) {
            Some((_, name)) => (*name).to_owned(),
            None => format!("the road, {position:.0} m from the forest"),
        }
    }

    fn write_strip(&self, out: &mut impl Write) -> io::Result<()> {
        let Day { villager, body } = &self.day;
        let strip = self.minutes.chunks(MINUTES_PER_COLUMN).map(|column| {
            let minutes = |activity: &Activity| column.iter().filter(|m| m.0 == *activity).count();
            Activity::ALL.into_iter().max_by_key(minutes).map_or(' ', symbol)
        });
        // A long index would push the strip out from under the ruler.
        let label = format!("{} {}, {}", self.index, villager.variant().name(), villager.params().age);
        let label = if label.len() > 21 { villager.variant().name() } else { &label };
        row(out, label, &strip.collect::<String>())?;

        let mut parts = configuration(villager).to_vec();
        parts.retain(|&part| part != "-");
        let outcomes = OUTCOMES.map(|(label, read)| {
            let figure = format!("{:.1}", read(&body.tally));
            format!("{label} {}", figure.trim_end_matches(".0"))
        });
        row(out, "", &format!("{}: {}", parts.join(" "), outcomes.join(", ")))
    }
}

/// Each villager's day as a strip, under the weather and the wolf, and then the legend.
pub fn write_days(out: &mut impl Write, almanac: &Almanac, portraits: &[Portrait]) -> io::Result<()> {
    let strip = |mark: char, holds: fn(&Outdoors) -> bool| -> String {
        let columns = almanac.minutes().chunks(MINUTES_PER_COLUMN);
        columns.map(|column| if column.iter().any(holds) { mark } else { ' ' }).collect()
    };
    row(out, "", &ruler())?;
    row(out, "rain", &strip('/', |outdoors| outdoors.is_raining))?;
    row(out, "wolf", &strip('w', |outdoors| outdoors.wolf.is_some()))?;
    for portrait in portraits {
        writeln!(out)?;
        portrait.write_strip(out)?;
    }
    writeln!(out)?;
    for activities in Activity::ALL.chunks(5) {
        let entry = |&activity| format!("{:<14}", format!("{} {activity:?}", symbol(activity)));
        row(out, "", &activities.iter().map(entry).collect::<String>())?;
    }
    Ok(())
}

fn symbol(activity: Activity) -> char {
    match activity {
        Activity::Sleeping => '·',
        Activity::Working => '█',
        Activity::Walking => '>',
        Activity::Eating => 'e',
        Activity::Resting => '░',
        Activity::Drinking => 'd',
        Activity::Sheltering => '/',
        Activity::Hiding => '!',
        Activity::Fighting => 'X',
    }
}
