//! The report on a whole crowd.

use std::cmp::Reverse;
use std::io::{self, Write};

use walkon_examples::village::{Activity, Almanac};

use crate::census::{Census, Group, OUTCOMES, PARAMETERS};
use crate::portrait::{Portrait, write_days};
use crate::text::{MINUTES_PER_COLUMN, grouped, heading, hours, row, ruler, sparkline};

/// Writes every section, or only the title if the village is empty.
pub fn write(
    out: &mut impl Write,
    seed: u64,
    almanac: &Almanac,
    portraits: &[Portrait],
    census: &Census,
) -> io::Result<()> {
    let noun = if census.count == 1 { "villager" } else { "villagers" };
    writeln!(out, "A day in the village of seed {seed}: {} {noun}", grouped(census.count))?;
    if census.count == 0 {
        return Ok(());
    }
    heading(out, "A few of them, with their ages (--show INDEX tells more)")?;
    write_days(out, almanac, portraits)?;
    write_histograms(out, census)?;
    write_configurations(out, census)?;
    write_rhythms(out, census)?;
    write_averages(out, census)
}

fn write_histograms(out: &mut impl Write, census: &Census) -> io::Result<()> {
    heading(out, "Parameters")?;
    for ((parameter, bins), sum) in PARAMETERS.iter().zip(&census.histograms).zip(census.sums) {
        let (low, high) = parameter.axis;
        let shape = sparkline(bins, bins.iter().copied().max().unwrap_or(0));
        let mean = sum / census.count as f64;
        row(out, parameter.label, &format!("{low:>4} {shape} {high:<4}   mean {mean:7.2}"))?;
    }
    Ok(())
}

fn write_configurations(out: &mut impl Write, census: &Census) -> io::Result<()> {
    heading(out, "Components, besides the Eyes, Stomach, Routine and Legs that all have")?;
    let mut configurations: Vec<_> = census.configurations.iter().collect();
    configurations.sort_by_key(|&((variant, _), count)| (variant, Reverse(count)));
    let most = census.configurations.values().copied().max().unwrap_or(1);
    for ((variant, slots), &count) in configurations {
        let slots = slots.map(|slot| format!("{slot:<8}")).concat();
        let percent = 100.0 * count as f64 / census.count as f64;
        let bar = "■".repeat((count * 24).div_ceil(most) as usize);
        row(out, variant.name(), &format!("{slots}{:>7} {percent:5.1}%  {bar}", grouped(count)))?;
    }
    Ok(())
}

fn write_rhythms(out: &mut impl Write, census: &Census) -> io::Result<()> {
    use Activity::{Drinking, Fighting, Hiding, Sleeping, Working};

    heading(out, "The share of each variant at an activity, through the day")?;
    row(out, "", &ruler())?;
    for (variant, group) in &census.groups {
        writeln!(out, "  {}", variant.name())?;
        for activity in [Sleeping, Working, Drinking, Hiding, Fighting] {
            let everyone = group.count * MINUTES_PER_COLUMN as u64;
            let shares = sparkline(&group.minutes[activity as usize], everyone);
            if !shares.trim().is_empty() {
                row(out, &format!("  {activity:?}"), &shares)?;
            }
        }
    }
    Ok(())
}

fn write_averages(out: &mut impl Write, census: &Census) -> io::Result<()> {
    let cells = |cell: &dyn Fn(&Group) -> String| -> String {
        census.groups.values().map(|group| format!("{:>12}", cell(group))).collect()
    };
    heading(out, "The average day")?;
    let names = census.groups.keys().map(|variant| format!("{:>12}", variant.name()));
    row(out, "", &names.collect::<String>())?;
    row(out, "villagers", &cells(&|group| grouped(group.count)))?;
    for activity in Activity::ALL {
        let mean = |group: &Group| {
            let minutes: u64 = group.minutes[activity as usize].iter().sum();
            hours(minutes as f64 / group.count as f64)
        };
        row(out, &format!("{activity:?}").to_lowercase(), &cells(&mean))?;
    }
    for (index, (label, _)) in OUTCOMES.iter().enumerate() {
        let mean = |group: &Group| format!("{:.1}", group.outcomes[index] / group.count as f64);
        row(out, label, &cells(&mean))?;
    }
    Ok(())
}
